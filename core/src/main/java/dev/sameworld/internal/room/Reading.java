package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Bounds;
import dev.sameworld.internal.wire.PartJoiner;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import dev.sameworld.internal.wire.ValueBudget;
import org.jspecify.annotations.Nullable;

/** Takes one connection's sections from its inbox, as far as each tick's {@link ReadingShare} goes, and joins their parts. */
final class Reading {
    /** An edit is decoded later, and then takes about so much for each of its bytes. */
    private static final int EDIT_BYTES_FOR_WORK = 16;

    private static final BitReader NOTHING = new BitReader(new byte[0]);

    private final Inbox inbox;
    private final ReadingShare share;
    private final int maxCommandBytes;
    private final PartJoiner parts;

    /** Each section has all of it, so that a client need not count what shares a message. The work that it costs paces them. */
    private final ValueBudget values;

    private byte @Nullable [] joined;

    /** The message that is being read. */
    private BitReader message = NOTHING;

    private long arrivalNanos;

    /** Where the latest section is read from, and how far that had got before it. */
    private BitReader in = NOTHING;

    private int bytesBefore;

    /** What comes during a tick is for the next. */
    private int messagesLeft;

    private long workLeft;
    private long workAtFirst;
    private int ticksCutShort;

    Reading(Room room, Inbox inbox) {
        this.inbox = inbox;
        this.share = room.share;
        this.maxCommandBytes = room.directory.limits.maxCommandBytes();
        this.parts = new PartJoiner(maxBytes(room.game.definition.schema().editable()), setting());
        this.values = new ValueBudget(maxCommandBytes);
    }

    /** @param last whether the link has ended, so that what this tick leaves is never read */
    void startTick(boolean last) {
        workLeft = last && !share.outOfTime() ? ReadingShare.MOST_WORK : share.renew(workLeft, ticksCutShort);
        workAtFirst = workLeft;
        messagesLeft = inbox.size();
    }

    /** The next section, to be read from {@link #in} and then {@linkplain #finish finished}. Null if there is no more for this tick. */
    @Nullable
    Section next() {
        while (workLeft > 0) {
            byte[] whole = joined;
            if (whole != null && share.outOfTime()) {
                // A crowd could complete theirs in one tick, each with a small part.
                break;
            } else if (whole != null) {
                joined = null;
                return begin(new BitReader(whole, values));
            } else if (message.hasMore()) {
                return begin(message);
            }
            Inbox.Received received = messagesLeft-- > 0 ? inbox.take() : null;
            if (received == null) {
                message = NOTHING;
                break;
            }
            message = new BitReader(received.bytes(), values);
            arrivalNanos = received.arrivalNanos();
            workLeft--;
        }
        return null;
    }

    /** Called once what was read has run. */
    void endTick() {
        share.used(workAtFirst - workLeft);
        ticksCutShort = cutShort() ? ticksCutShort + 1 : 0;
    }

    private Section begin(BitReader from) {
        in = from;
        bytesBefore = from.remainingBytes();
        values.renew();
        return Section.read(from);
    }

    BitReader in() {
        return in;
    }

    long arrivalNanos() {
        return arrivalNanos;
    }

    /** If it completes a section, that is the next. */
    void readPart() {
        joined = parts.read(in);
    }

    /** Whether the latest section came in parts, and so is all that {@link #in} has. */
    boolean cameInParts() {
        return in != message;
    }

    void finish() {
        workLeft -= 1 + sectionMemory() / ReadingShare.BYTES_FOR_WORK;
        in.pad();
        in = NOTHING;
    }

    /** For a section that takes more work than its size tells. */
    void charge(long work) {
        workLeft -= work;
    }

    /** Roughly the memory of what has been read of the latest section. */
    long sectionMemory() {
        return sectionBytes() + values.heldBytes();
    }

    private int sectionBytes() {
        return bytesBefore - in.remainingBytes();
    }

    /** Throws {@link Disconnected} if what has been read of the latest section is too much. */
    void requireSize(boolean ofEdit) {
        if (sectionBytes() > maxBytes(ofEdit)) {
            throw BitReader.tooLarge("a section's size", sectionBytes(), maxBytes(ofEdit), setting());
        }
        charge(ofEdit ? sectionBytes() / EDIT_BYTES_FOR_WORK : 0);
    }

    private int maxBytes(boolean ofEdit) {
        return ofEdit ? Protocol.maxEditBytes(maxCommandBytes) : maxCommandBytes;
    }

    private String setting() {
        return Bounds.cite("maxCommandBytes", maxCommandBytes);
    }

    /** Whether the tick's share ran out, so that more may be waiting. */
    boolean cutShort() {
        return workLeft <= 0 || joined != null;
    }

    long heldBytes() {
        return (long) parts.heldBytes() + message.remainingBytes() + (joined == null ? 0 : joined.length);
    }
}
