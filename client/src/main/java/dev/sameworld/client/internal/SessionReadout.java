package dev.sameworld.client.internal;

import dev.sameworld.client.Readout;
import dev.sameworld.internal.replica.DrawnRows;

record SessionReadout(DrawnRows rows) implements Readout {
    @Override
    public Readout and(Class<?> type, String... fields) {
        return new SessionReadout(rows.and(type, fields));
    }

    @Override
    public int read() {
        return rows.read();
    }

    @Override
    public long[] ids() {
        return rows.ids();
    }

    @Override
    public float[] numbers() {
        return rows.numbers();
    }
}
