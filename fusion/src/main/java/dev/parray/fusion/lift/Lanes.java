package dev.parray.fusion.lift;

final class Lanes {}
