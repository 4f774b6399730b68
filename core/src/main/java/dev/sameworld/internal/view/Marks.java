package dev.sameworld.internal.view;

import dev.sameworld.Player;
import dev.sameworld.internal.grid.GridShape;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import dev.sameworld.internal.world.ChangeLog;
import java.util.LinkedHashSet;
import java.util.Set;

/** What one client must hear for its layers: how far the room has got with them, and ids for their spawns. */
public final class Marks {
    private static final byte[] NOTHING = new byte[0];

    private final Publisher publisher;
    private final Contents contents;
    private final Terrain terrain;
    private final SectionQueue simulation;
    private final Player player;
    private final Set<Long> changed = new LinkedHashSet<>();
    private BitWriter grants = new BitWriter();
    private long steps;
    private long proposals;
    private long command;
    private long commandSent;
    private boolean urgent;
    private boolean carries;
    private boolean carriesSimulation;
    private boolean firstViewHeld;

    Marks(Publisher publisher, Contents contents, Terrain terrain, SectionQueue simulation, Player player) {
        this.simulation = simulation;
        this.terrain = terrain;
        this.player = player;
        this.publisher = publisher;
        this.contents = contents;
    }

    public void step() {
        steps++;
    }

    public void command(long sequence) {
        command = sequence;
        hurry();
    }

    public void proposal() {
        proposals++;
        hurry();
    }

    /** The next mark takes this entity's state with it. */
    public void carry(long id) {
        changed.add(id);
        carries = true;
    }

    /** The client may have predicted a change where the room made none, so the mark is worth an update of its own. */
    public void hurry() {
        urgent = true;
    }

    /** The next mark takes these changes with it. */
    public void carry(ChangeLog log) {
        for (ChangeLog.Change change : log.changes()) {
            publisher.hurry(change.id(), change.type(), player);
            carry(change.id());
            carriesSimulation |= change.type().simulated();
            hurry();
        }
    }

    public void grant(long firstId, int count) {
        Section.IDS.start(grants).uint(firstId).uint(count);
        hurry();
    }

    public void grant(byte[] section) {
        grants.raw(section);
        hurry();
    }

    /** Keeps READY back, for a client that needs a grant from its first frame on. */
    public void holdFirstView(boolean held) {
        firstViewHeld = held;
    }

    boolean firstViewHeld() {
        return firstViewHeld;
    }

    public boolean grantUnsent() {
        return grants.byteLength() > 0;
    }

    boolean urgent() {
        return urgent;
    }

    /** Called after the update's deltas. Without these sections, a client that drops a layer would show the state before it. */
    byte[] catchUp() {
        if (!carries) {
            return NOTHING;
        }
        carries = false;
        BitWriter out = new BitWriter();
        if (carriesSimulation) {
            carriesSimulation = false;
            simulation.flush(out);
        }
        for (Long id : changed) {
            if (GridShape.isChunk(id)) {
                terrain.catchUpAtOnce(id, out);
            } else {
                contents.catchUpAtOnce(id, out);
            }
        }
        changed.clear();
        return out.toBytes();
    }

    /** In place of {@link #catchUp}, for a send that can carry nothing. What waits stays within the view. */
    byte[] hold() {
        changed.removeIf(id -> GridShape.isChunk(id) ? !terrain.lacks(id, Long.MAX_VALUE) : contents.find(id) == null);
        return NOTHING;
    }

    /** Adds the marks themselves, once it is known that an update goes. */
    byte[] finish(byte[] caughtUp) {
        if (!urgent && steps == 0) {
            return caughtUp;
        }
        BitWriter out = new BitWriter().raw(caughtUp).raw(grants.toBytes());
        if (steps > 0 || command > commandSent) {
            Section.APPLIED.start(out).uint(steps).uint(command - commandSent);
        }
        if (proposals > 0) {
            Section.HANDLED.start(out).uint(proposals);
        }
        grants = new BitWriter();
        proposals = 0;
        steps = 0;
        commandSent = command;
        urgent = false;
        return out.toBytes();
    }
}
