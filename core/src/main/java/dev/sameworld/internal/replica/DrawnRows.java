package dev.sameworld.internal.replica;

import dev.sameworld.internal.world.Column;
import java.util.Arrays;

/** A row of drawn numbers for each entity that has all of some components, in arrays that each read fills again. */
public final class DrawnRows {
    private final ClientSession session;
    private final NumberPen[] pens;
    private final int width;
    private long[] ids = new long[0];
    private float[] numbers = new float[0];

    /** With no components yet, so it cannot be read. */
    public DrawnRows(ClientSession session) {
        this(session, new NumberPen[0]);
    }

    private DrawnRows(ClientSession session, NumberPen[] pens) {
        this.session = session;
        this.pens = pens;
        this.width = Arrays.stream(pens).mapToInt(NumberPen::width).sum();
    }

    public DrawnRows and(Class<?> type, String... fields) {
        NumberPen[] more = Arrays.copyOf(pens, pens.length + 1);
        more[pens.length] = new NumberPen(session.types().components().of(type), fields);
        return new DrawnRows(session, more);
    }

    public int read() {
        Leg leg = session.leg();
        Column<Object> candidates = leg.world().column(pens[0].component);
        if (candidates.size() > ids.length) {
            ids = new long[Math.max(candidates.size(), 2 * ids.length)];
            numbers = new float[ids.length * width];
        }
        int count = 0;
        for (long id = candidates.after(0); id > 0; id = candidates.after(id)) {
            if (fill(leg, id, count * width)) {
                ids[count++] = id;
            }
        }
        return count;
    }

    /** Returns false if the entity lacks a component. */
    private boolean fill(Leg leg, long id, int rowStart) {
        int next = rowStart;
        for (NumberPen pen : pens) {
            Object stored = leg.world().read(id, pen.component);
            if (stored == null) {
                return false;
            }
            for (double number : leg.draw(id, pen.component, stored, pen)) {
                numbers[next++] = (float) number;
            }
        }
        return true;
    }

    public long[] ids() {
        return ids;
    }

    public float[] numbers() {
        return numbers;
    }
}
