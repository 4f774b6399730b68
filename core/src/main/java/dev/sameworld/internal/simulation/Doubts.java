package dev.sameworld.internal.simulation;

import dev.sameworld.Drift;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A client's drift, from the first mismatch to the end of its repair, and what it has to tell the server of it. */
final class Doubts {
    private final Plan plan;
    private final Consumer<Drift> onDrift;
    private final int maxSectionBytes;
    private final Deque<byte[]> unsent = new ArrayDeque<>();

    /** Set from a mismatch until a repair ends. Later mismatches say nothing new. */
    private boolean drifted;

    private @Nullable Diagnosis diagnosis;
    private @Nullable Audit audit;

    Doubts(Plan plan, int maxSectionBytes, Consumer<Drift> onDrift) {
        this.plan = plan;
        this.maxSectionBytes = maxSectionBytes;
        this.onDrift = onDrift;
    }

    boolean drifted() {
        return drifted;
    }

    @Nullable
    Audit audit() {
        return audit;
    }

    byte @Nullable [] nextSection() {
        return unsent.poll();
    }

    /** The run is the one that differed, if that is known. */
    void mismatch(@Nullable Trace run) {
        if (!drifted) {
            drifted = true;
            if (run != null) {
                diagnosis = new Diagnosis(run);
                unsent.add(Note.WRITES.section(diagnosis.question(maxSectionBytes)));
            }
            unsent.add(Note.MISMATCH.section());
        }
    }

    void mark(WorldState world) {
        if (audit != null || !drifted) {
            throw Note.MARK.unexpected();
        }
        audit = new Audit(plan, world);
    }

    Audit requireAudit(Note kind) {
        if (audit == null) {
            throw kind.unexpected();
        }
        return audit;
    }

    void answered() {
        Audit current = requireAudit(Note.ANSWERED);
        BitWriter question = current.answered();
        if (question == null) {
            current.found.forEach(this::report);
            return;
        }
        byte[] section = Note.ASK.section(question);
        if (section.length > maxSectionBytes) {
            throw Question.tooMuchDrift();
        }
        unsent.add(section);
    }

    void readCause(BitReader in) {
        if (diagnosis != null) {
            diagnosis.readCause(in, plan).ifPresent(this::report);
        }
        diagnosis = null;
    }

    private void report(Drift drift) {
        unsent.add(Note.REPORT.section(Reports.write(drift)));
        onDrift.accept(drift);
    }

    void repaired() {
        audit = null;
        drifted = false;
    }
}
