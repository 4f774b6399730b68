package dev.sameworld.bench.workload;

import java.util.Arrays;

/**
 * Entities that wander in a square and get hurt, the same on every run and in bench/colyseus/workload.js. The arrays are for reading.
 */
public final class Workload {
    public static final int TICK_RATE = 20;
    public static final double CROWD_SIDE = 512;
    public static final double OPEN_WORLD_SIDE = 2048;
    /** The side of a square with ten times the area. */
    public static final double TENFOLD_SIDE = OPEN_WORLD_SIDE * 3.1622776601683795;
    /** A position is sent as one of this many steps along the side. */
    public static final int POSITION_STEPS = 65_535;

    public static final int YAW_STEPS = 256;

    private static final double TURN = 2 * Math.PI;
    private static final double STRIDE = 0.25;
    private static final int STANDING = 8;
    private static final int JUMP_TICKS = 12;

    public final int count;
    public final double side;
    /** Entities move if their index is a multiple of this. */
    public final int moverEvery;

    public final double[] x;
    public final double[] y;
    public final double[] z;
    public final double[] yaw;
    public final int[] hp;
    public final int[] kind;
    /** Who lost points in the last tick. */
    public final int[] hurt;

    private final boolean jerky;
    private final double[] turn;
    private final int[] go;
    private final int[] wait;
    private final int[] air;
    private int seed = 42;

    private Workload(int count, double side, int moverEvery, boolean jerky) {
        this.count = count;
        this.side = side;
        this.moverEvery = moverEvery;
        this.jerky = jerky;
        x = new double[count];
        y = new double[count];
        z = new double[count];
        yaw = new double[count];
        turn = new double[count];
        hp = new int[count];
        kind = new int[count];
        go = new int[count];
        wait = new int[count];
        air = new int[count];
        hurt = new int[count / 100];
        Arrays.fill(hp, 100);
        for (int i = 0; i < count; i++) {
            x[i] = random() * side;
            z[i] = random() * side;
            yaw[i] = random() * TURN;
            turn[i] = random() - 0.5;
            kind[i] = below(8);
        }
    }

    public static Workload crowd() {
        return new Workload(1000, CROWD_SIDE, 1, false);
    }

    /** A crowd that moves as keyboards make it. */
    public static Workload jerky() {
        return new Workload(1000, CROWD_SIDE, 1, true);
    }

    public static Workload openWorld() {
        return new Workload(10_000, OPEN_WORLD_SIDE, 5, false);
    }

    public static Workload tenfold() {
        return new Workload(100_000, TENFOLD_SIDE, 5, false);
    }

    public static String name(int i) {
        return "entity-" + i;
    }

    public void tick() {
        for (int i = 0; i < count; i += moverEvery) {
            if (jerky) {
                pressKeys(i);
            } else {
                wander(i);
            }
        }
        for (int n = 0; n < hurt.length; n++) {
            int i = below(count);
            hurt[n] = i;
            hp[i] -= 1 + below(10);
            if (hp[i] <= 0) {
                hp[i] += 100;
            }
        }
    }

    public double checksum() {
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += x[i] + y[i] + z[i] + yaw[i] + hp[i];
        }
        return sum;
    }

    private void wander(int i) {
        turn[i] = Math.max(-0.5, Math.min(0.5, turn[i] + (random() - 0.5) * 0.1));
        double heading = yaw[i] + turn[i] * 0.05;
        double alongX = STRIDE * StrictMath.cos(heading);
        double alongZ = STRIDE * StrictMath.sin(heading);
        if (!step(x, i, alongX)) {
            heading = Math.PI - heading;
        }
        if (!step(z, i, alongZ)) {
            heading = -heading;
        }
        yaw[i] = heading - TURN * Math.floor(heading / TURN);
    }

    private void pressKeys(int i) {
        if (wait[i] == 0) {
            go[i] = below(9);
            wait[i] = 2 + below(9);
            if (random() < 0.1 && air[i] == 0) {
                air[i] = JUMP_TICKS;
            }
        }
        wait[i]--;
        if (go[i] != STANDING) {
            yaw[i] = go[i] * Math.PI / 4;
            step(x, i, STRIDE * StrictMath.cos(yaw[i]));
            step(z, i, STRIDE * StrictMath.sin(yaw[i]));
        }
        if (air[i] > 0) {
            air[i]--;
        }
        y[i] = air[i] * (JUMP_TICKS - air[i]) / 32.0;
    }

    /** Returns false, and stays, if the step would leave the square. */
    private boolean step(double[] axis, int i, double distance) {
        double next = axis[i] + distance;
        boolean inside = next >= 0 && next < side;
        if (inside) {
            axis[i] = next;
        }
        return inside;
    }

    private int below(int bound) {
        return (int) (random() * bound);
    }

    /** Mulberry32. */
    private double random() {
        seed += 0x6D2B79F5;
        int t = (seed ^ (seed >>> 15)) * (seed | 1);
        t ^= t + (t ^ (t >>> 7)) * (t | 61);
        return Integer.toUnsignedLong(t ^ (t >>> 14)) / 0x1p32;
    }
}
