package dev.parray.benchmarks.lambda;

import static dev.parray.benchmarks.lambda.Finance.scaled;

import dev.parray.benchmarks.harness.Inputs;
import java.util.Arrays;
import java.util.List;

final class Statistics {
    static final List<Workload> ALL = List.of(
            new Workload("kurtosis, skipping NaN", Statistics::kurtosis),
            new Workload("Huber loss from a model's fields", n -> new Model(1.5, 0.2, 0.5).loss(n)),
            new Workload("logistic log loss", Statistics::logLoss),
            new Workload("polynomial by Horner's rule", Statistics::polynomial),
            new Workload("nearest of eight centroids", Statistics::nearestCentroid),
            new Workload("quantile by binary search", Statistics::quantile));

    private Statistics() {}

    private static final class Model {
        private final double slope;
        private final double intercept;
        private final double threshold;

        Model(double slope, double intercept, double threshold) {
            this.slope = slope;
            this.intercept = intercept;
            this.threshold = threshold;
        }

        Job loss(int n) {
            double[] x = Inputs.doubles(n, 1);
            double[] y = scaled(n, 2, 0, 2);
            return Job.sumOverIndices(n, i -> huber(y[i] - (slope * x[i] + intercept)));
        }

        private double huber(double error) {
            double size = Math.abs(error);
            return size <= threshold ? error * error / 2 : threshold * (size - threshold / 2);
        }
    }

    private static Job kurtosis(int n) {
        double[] readings = Inputs.doubles(n, 1);
        for (int i = 0; i < n; i++) {
            readings[i] = readings[i] < 0.05 ? Double.NaN : readings[i];
        }
        double mean = 0.525;
        double deviation = 0.274;
        return Job.sum(readings, x -> {
            double z = (x - mean) / deviation;
            return Double.isNaN(x) ? 0 : Math.pow(z, 2) * Math.pow(z, 2);
        });
    }

    private static Job logLoss(int n) {
        double[] score = scaled(n, 1, -4, 4);
        int[] label = Inputs.ints(n, 2, 2);
        return Job.sumOverIndices(n, i -> {
            double probability = 1 / (1 + Math.exp(-score[i]));
            return label[i] == 1 ? -Math.log(probability) : -Math.log(1 - probability);
        });
    }

    private static Job polynomial(int n) {
        double[] coefficients = Inputs.doubles(9, 2);
        return Job.sum(Inputs.doubles(n, 1), x -> {
            double value = 0;
            for (double coefficient : coefficients) {
                value = value * x + coefficient;
            }
            return value;
        });
    }

    private static Job nearestCentroid(int n) {
        double[] x = Inputs.doubles(n, 1);
        double[] y = Inputs.doubles(n, 2);
        double[][] centroids = new double[8][];
        for (int k = 0; k < centroids.length; k++) {
            centroids[k] = Inputs.doubles(2, 3 + k);
        }
        return Job.tabulate(n, i -> {
            int nearest = -1;
            double least = Double.POSITIVE_INFINITY;
            for (int k = 0; k < centroids.length; k++) {
                double across = x[i] - centroids[k][0];
                double down = y[i] - centroids[k][1];
                double distance = across * across + down * down;
                if (distance < least) {
                    least = distance;
                    nearest = k;
                }
            }
            return nearest;
        });
    }

    private static Job quantile(int n) {
        double[] values = Inputs.doubles(n, 1);
        double[] edges = Inputs.doubles(99, 2);
        Arrays.sort(edges);
        return Job.tabulate(n, i -> {
            int found = Arrays.binarySearch(edges, values[i]);
            return found >= 0 ? found : -found - 1;
        });
    }
}
