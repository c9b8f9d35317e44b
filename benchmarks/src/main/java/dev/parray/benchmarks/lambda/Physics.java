package dev.parray.benchmarks.lambda;

import static dev.parray.benchmarks.lambda.Finance.scaled;

import dev.parray.benchmarks.harness.Inputs;
import dev.parray.examples.arrays.Mandelbrot;
import java.util.List;

final class Physics {
    static final List<Workload> ALL = List.of(
            new Workload("Mandelbrot", Physics::mandelbrot),
            new Workload("Newton's cube root", Physics::cubeRoot),
            new Workload("Lennard-Jones energy", Physics::lennardJones),
            new Workload("gravity with a vector record", Physics::gravity),
            new Workload("heat stencil", Physics::heat),
            new Workload("haversine distance", Physics::haversine),
            new Workload("projectile with drag", Physics::projectile));

    private static final double EARTH_RADIUS = 6_371;

    private Physics() {}

    private record Vector(double x, double y, double z) {
        Vector minus(Vector other) {
            return new Vector(x - other.x, y - other.y, z - other.z);
        }

        double length() {
            return Math.sqrt(x * x + y * y + z * z);
        }
    }

    private static Job mandelbrot(int n) {
        int width = (int) Math.ceil(Math.sqrt(n));
        int limit = 200;
        return Job.tabulate(n, pixel -> {
            double real = -2 + 3.0 * (pixel % width) / width;
            int row = pixel / width;
            return Mandelbrot.escapeTime(real, -1.5 + 3.0 * row / width, limit);
        });
    }

    private static Job cubeRoot(int n) {
        return Job.sum(scaled(n, 1, 1, 1_000), volume -> {
            double side = volume / 3;
            while (Math.abs(side * side * side - volume) > 1e-9 * volume) {
                side = (2 * side + volume / (side * side)) / 3;
            }
            return side;
        });
    }

    private static Job lennardJones(int n) {
        double sigma = 1.1;
        double cutoff = 2.5;
        return Job.sum(scaled(n, 1, 0.9, 4), distance -> {
            if (distance > cutoff) {
                return 0;
            }
            double squared = sigma * sigma / (distance * distance);
            double sixth = squared * squared * squared;
            return 4 * (sixth * sixth - sixth);
        });
    }

    private static Job gravity(int n) {
        double[] x = Inputs.doubles(n, 1);
        double[] y = Inputs.doubles(n, 2);
        double[] z = Inputs.doubles(n, 3);
        double[] mass = Inputs.doubles(n, 4);
        Vector probe = new Vector(2, 0.5, 0.5);
        return Job.sumOverIndices(
                n, i -> mass[i] / new Vector(x[i], y[i], z[i]).minus(probe).length());
    }

    private static Job heat(int n) {
        double[] u = Inputs.doubles(n, 1);
        double alpha = 0.2;
        return Job.sumOverIndices(
                n, i -> i == 0 || i == u.length - 1 ? u[i] : u[i] + alpha * (u[i - 1] - 2 * u[i] + u[i + 1]));
    }

    private static Job haversine(int n) {
        double[] latitude = scaled(n, 1, -80, 80);
        double[] longitude = scaled(n, 2, -180, 180);
        double homeLatitude = 48.2;
        double homeLongitude = 16.4;
        return Job.sumOverIndices(n, i -> {
            double north = Math.sin(Math.toRadians(latitude[i] - homeLatitude) / 2);
            double east = Math.sin(Math.toRadians(longitude[i] - homeLongitude) / 2);
            double shrink = Math.cos(Math.toRadians(homeLatitude)) * Math.cos(Math.toRadians(latitude[i]));
            return 2 * EARTH_RADIUS * Math.asin(Math.sqrt(north * north + shrink * east * east));
        });
    }

    private static Job projectile(int n) {
        double drag = 0.01;
        double step = 0.1;
        return Job.sum(scaled(n, 1, 10, 30), speed -> {
            double x = 0;
            double height = 0;
            double forward = speed * 0.8;
            double upward = speed * 0.6;
            do {
                double resistance = drag * Math.sqrt(forward * forward + upward * upward);
                forward -= resistance * forward * step;
                upward -= (9.81 + resistance * upward) * step;
                x += forward * step;
                height += upward * step;
            } while (height > 0);
            return x;
        });
    }
}
