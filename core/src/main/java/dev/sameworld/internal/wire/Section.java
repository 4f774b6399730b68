package dev.sameworld.internal.wire;

import dev.sameworld.Disconnected;
import java.util.HashMap;
import java.util.Map;

/** The kinds of section that a message is made of. */
public enum Section {
    HELLO(1),
    SCHEMA(2),
    JOIN(3),
    WELCOME(4),
    CLOSE(5),
    TICK(6),
    ENTITY(7),
    GONE(8),
    READY(9),
    EVENT(10),
    COMMAND(11),
    RESULT(12),
    INPUT(13),
    PING(14),
    PONG(15),
    ACK(16),
    PART(17),
    DEFLATE(18),
    RECEIVED(19),
    MOVED(20),
    STEP(21),
    APPLIED(22),
    IDS(23),
    PROPOSAL(24),
    HANDLED(25),
    FORWARD(26),
    HOST(27),
    BEAT(28),
    RELAY(29),
    KEEP(30),
    CENTRE(31),
    CHUNK(32),
    DROPPED(33),
    SIMULATION(34),
    DOUBT(35),
    EDITOR(36),
    LIST(40),
    ROOMS(41),
    FIND(42),
    FOUND(43),
    NODES(44),
    REDIRECT(45),
    /** The commonest by far, so it is marked by one bit rather than a byte. A {@link RangeEncoder} writes that bit. */
    DELTAS(-1);

    private static final Map<Integer, Section> BY_CODE = new HashMap<>();

    static {
        for (Section section : values()) {
            BY_CODE.put(section.code, section);
        }
    }

    private final int code;

    Section(int code) {
        this.code = code;
    }

    /** Starts a section in a writer of its own. */
    public BitWriter start() {
        return start(new BitWriter());
    }

    public BitWriter start(BitWriter out) {
        return out.pad().octet(code);
    }

    public static Section read(BitReader in) {
        if (in.bit()) {
            return DELTAS;
        }
        int code = (int) in.bits(7);
        Section section = BY_CODE.get(code);
        if (section == null) {
            throw BitReader.malformed("there is no section of kind " + code);
        }
        return section;
    }

    public Disconnected unexpected() {
        return BitReader.malformed(name() + " is out of place");
    }
}
