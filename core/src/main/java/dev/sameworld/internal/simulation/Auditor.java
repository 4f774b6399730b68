package dev.sameworld.internal.simulation;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.world.WorldState;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The server's side of one client's drift. A mismatch starts an audit: both sides take a snapshot at the same step, and narrow down
 * to the values that differ. If drift is widespread or keeps coming back, streaming starts from that snapshot.
 */
final class Auditor {
    private static final int AUDITS_BEFORE_STREAMING = 3;
    private static final int WIDESPREAD_VALUES = 256;

    /** Audits are spaced so that they average no more than this. */
    private static final int BYTES_PER_SECOND = 64 << 10;

    private static final Duration LONGEST_AUDIT = Duration.ofMinutes(5);

    private final Feed feed;
    private final Plan plan;
    private final WorldState world;
    private final int second;

    private @Nullable WorldState snapshot;
    private @Nullable Question question;
    private @Nullable Pieces answer;
    private boolean wanted;

    /** The last answer is queued. Until it has left, the end of streaming could overtake its start. */
    private boolean ending;

    private long startedTick;
    private long bytes;
    private int inARow;
    private long nextAuditTick;

    /** From when a client that has said nothing more is known to be in step. */
    private long cleanTick;

    Auditor(Feed feed, Plan plan, WorldState world) {
        this.feed = feed;
        this.plan = plan;
        this.world = world;
        this.second = world.ticks().perSecond();
    }

    void mismatch() {
        wanted |= snapshot == null;
    }

    void ask(BitReader in) {
        if (snapshot == null || question == null || answer != null) {
            throw Note.ASK.unexpected();
        }
        begin(Question.read(in, plan, question.level.finer()), snapshot);
    }

    private void begin(Question next, WorldState from) {
        question = next;
        answer = next.answer(from);
    }

    /** Called after the tick's steps. */
    void tick() {
        long now = world.tick();
        if (snapshot != null) {
            advance(snapshot);
        } else if (ending) {
            if (!feed.lanes.bulk.waiting()) {
                end();
            }
        } else if (wanted && now >= nextAuditTick) {
            wanted = false;
            inARow = now < cleanTick + plan.longestPeriodTicks ? inARow + 1 : 1;
            startedTick = now;
            bytes = 0;
            snapshot = world.snapshot();
            feed.lanes.ordered.add(Note.MARK.section(), now);
            begin(Question.first(plan), snapshot);
        } else if (!wanted && now >= cleanTick) {
            feed.stopStreaming();
        }
    }

    private void advance(WorldState from) {
        long now = world.tick();
        if (now - startedTick > world.ticks().covering(LONGEST_AUDIT)) {
            throw Feed.resync("a repair took too long");
        }
        // Answers follow the mark, and slices follow the answer whose snapshot they start from.
        if (answer == null || feed.lanes.ordered.owes(startedTick) || !answer.advance(feed.lanes.bulk, feed.offload)) {
            return;
        }
        Question asked = requireNonNull(question);
        boolean last = asked.level == Level.VALUE;
        boolean streams =
                last && !feed.streaming() && (inARow >= AUDITS_BEFORE_STREAMING || asked.size() >= WIDESPREAD_VALUES);
        feed.lanes.bulk.add(Note.ANSWERED.section(new BitWriter().flag(streams)), 0);
        bytes += answer.bytes();
        answer = null;
        if (last) {
            snapshot = null;
            question = null;
            feed.expectReports();
            if (streams) {
                feed.startStreaming(from);
            }
            ending = true;
        }
    }

    private void end() {
        long now = world.tick();
        ending = false;
        nextAuditTick = now
                + Math.max(
                        feed.streaming() ? plan.longestPeriodTicks : 0,
                        Math.max(second, bytes * second / BYTES_PER_SECOND));
        // The client replays for about as long as the audit took, and then checks everything once.
        cleanTick = now + 2 * (now - startedTick) + plan.longestPeriodTicks + second;
    }
}
