package dev.sameworld.internal.view;

import dev.sameworld.internal.type.Baseline;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.BitWriter;

/** One send's changes to one component, worked out once for every view: a row for each entity, in id order. */
final class Changes {
    final int index;
    final int leaves;
    final IdSet ids = new IdSet();

    /** Row by row. */
    long[] residuals = new long[0];

    private final Schema.Component component;
    private final int mostRows;

    /** The deltas of the leaves that have no count, and where each row's begin. */
    private final BitWriter bits = new BitWriter();

    private long[] bitStarts = new long[1];
    private int rows;

    Changes(int index, Schema.Component component, int mostRows) {
        this.index = index;
        this.component = component;
        this.leaves = component.leaves().size();
        this.mostRows = mostRows;
    }

    /** Notes the step from one baseline to the next, and returns false if clients could not tell the two apart. */
    boolean add(long id, Baseline last, Baseline next) {
        if (bitStarts.length == 1) {
            residuals = new long[Math.multiplyExact(mostRows, leaves)];
            bitStarts = new long[mostRows + 1];
        }
        if (!last.stepTo(next, component, residuals, rows * leaves, bits)) {
            return false;
        }
        ids.add(id);
        bitStarts[++rows] = bits.bitLength();
        return true;
    }

    int size() {
        return rows;
    }

    long plainBits(int row) {
        return bits.bitLength() == 0 ? 0 : bitStarts[row + 1] - bitStarts[row];
    }

    void copyPlainBits(int row, BitWriter out) {
        if (bits.bitLength() > 0) {
            out.copy(bits, bitStarts[row], bitStarts[row + 1]);
        }
    }
}
