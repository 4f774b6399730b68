package dev.sameworld.testkit;

import dev.sameworld.internal.wire.BitWriter;
import java.util.Collections;
import java.util.List;

/** Many values in few bytes. A doll takes one byte, and is 37 values: an item, and eighteen records of one field. */
record Dolls(List<D1> dolls, List<Boolean> rest) {
    record D1(D2 inside) {}

    record D2(D3 inside) {}

    record D3(D4 inside) {}

    record D4(D5 inside) {}

    record D5(D6 inside) {}

    record D6(D7 inside) {}

    record D7(D8 inside) {}

    record D8(D9 inside) {}

    record D9(D10 inside) {}

    record D10(D11 inside) {}

    record D11(D12 inside) {}

    record D12(D13 inside) {}

    record D13(D14 inside) {}

    record D14(D15 inside) {}

    record D15(D16 inside) {}

    record D16(D17 inside) {}

    record D17(D18 inside) {}

    record D18(int inside) {}

    private static final D10 INNER = new D10(new D11(new D12(new D13(new D14(new D15(new D16(new D17(new D18(0)))))))));
    private static final D1 DOLL = new D1(new D2(new D3(new D4(new D5(new D6(new D7(new D8(new D9(INNER)))))))));

    /** With itself and its two fields, it has so many values. */
    static Dolls of(int values) {
        return new Dolls(Collections.nCopies((values - 3) / 37, DOLL), Collections.nCopies((values - 3) % 37, false));
    }

    BitWriter write(BitWriter out) {
        return out.blob(new byte[dolls.size()]).blob(new byte[rest.size()]);
    }
}
