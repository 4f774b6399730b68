package dev.sameworld.internal.simulation;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/** The runs of ids, all of one level, that a client wants to know more of. */
final class Question {
    private record Run(Tracked column, long key) {}

    /** A run costs its asker one byte, and the room some thirty. */
    private static final int MOST_RUNS = 250_000;

    final Level level;
    private final List<Run> runs = new ArrayList<>();
    private int answered;

    Question(Level level) {
        this.level = level;
    }

    /** The one that an audit starts with, which need not be sent. */
    static Question first(Plan plan) {
        Question question = new Question(Level.COLUMN);
        plan.columns.forEach(column -> question.runs.add(new Run(column, 0)));
        return question;
    }

    static Question read(BitReader in, Plan plan, Level level) {
        Question question = new Question(level);
        while (in.hasMore()) {
            Tracked column = plan.read(in);
            if (!question.runs.isEmpty()
                    && column.number <= question.runs.get(question.size() - 1).column().number) {
                throw BitReader.malformed("a question's components are out of order");
            }
            // Keys only rise, so no question costs more than one pass over the world.
            long key = -1;
            for (long gap; (gap = in.uint(0, level.lastKey() - key, "a run of ids")) > 0; ) {
                key += gap;
                question.runs.add(new Run(column, key));
                if (question.size() > MOST_RUNS) {
                    throw BitReader.tooLarge("a count of runs of ids", question.size(), MOST_RUNS);
                }
            }
        }
        return question;
    }

    BitWriter write() {
        BitWriter out = new BitWriter();
        Run last = null;
        for (Run run : runs) {
            if (last == null || last.column() != run.column()) {
                (last == null ? out : out.uint(0)).uint(run.column().number).uint(run.key() + 1);
            } else {
                out.uint(run.key() - last.key());
            }
            last = run;
        }
        return last == null ? out : out.uint(0);
    }

    static Disconnected tooMuchDrift() {
        return Feed.resync("most of the world has drifted");
    }

    int size() {
        return runs.size();
    }

    /** The server's answer, from its snapshot. */
    Pieces answer(WorldState snapshot) {
        return new Pieces(level == Level.VALUE ? Note.REPAIR : Note.DIGESTS, (piece, bytes) -> {
            Values values = new Values(piece);
            while (answered < runs.size() && piece.byteLength() < bytes) {
                Run run = runs.get(answered++);
                if (level == Level.VALUE) {
                    values.write(run.column(), run.key(), snapshot.read(run.key(), run.column().type));
                } else {
                    writeDigests(piece, level.digests(snapshot, run.column(), run.key()));
                }
            }
            return answered < runs.size();
        });
    }

    private static void writeDigests(BitWriter out, NavigableMap<Long, Integer> digests) {
        long last = -1;
        for (Map.Entry<Long, Integer> digest : digests.entrySet()) {
            out.uint(digest.getKey() - last).bits(digest.getValue(), Integer.SIZE);
            last = digest.getKey();
        }
        out.uint(0);
    }

    /** Reads a piece of the answer, and adds to the next question whatever the client's snapshot has otherwise. */
    void compare(BitReader in, WorldState snapshot, Question next) {
        while (in.hasMore()) {
            if (level == Level.VALUE || answered == runs.size()) {
                throw Note.DIGESTS.unexpected();
            }
            Run run = runs.get(answered++);
            NavigableMap<Long, Integer> unmatched = level.digests(snapshot, run.column(), run.key());
            long key = -1;
            for (long gap; (gap = in.uint(0, next.level.lastKey() - key, "a run of ids")) > 0; ) {
                key += gap;
                int theirs = (int) in.bits(Integer.SIZE);
                if (!unmatched.remove(key, theirs)) {
                    unmatched.put(key, theirs);
                }
            }
            unmatched.keySet().forEach(each -> next.runs.add(new Run(run.column(), each)));
            if (next.size() > MOST_RUNS) {
                throw tooMuchDrift();
            }
        }
    }
}
