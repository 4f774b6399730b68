package dev.sameworld.internal.replica;

import java.util.function.BooleanSupplier;

/** What the test kit asks of a client, to know when it has settled. */
public record SessionProbe(ClientSession session) {
    /** Whether it has yet to rejoin, an input to leave, or a command to get its result. */
    public boolean busy() {
        Uplink uplink = session.leg().uplink;
        return session.ended().isEmpty()
                && (!session.live()
                        || uplink.inputs.anyDue()
                        || uplink.steps.busy()
                        || session.leg().replica.chunks.anyUnsent()
                        || session.commands.anyPending());
    }

    /** A test of whether what is drawn has caught up with the world as it is now. */
    public BooleanSupplier drawn() {
        return session.leg().drawn();
    }

    /** A test of whether the room has handled every write made so far. */
    public BooleanSupplier writesHandled() {
        Ahead ahead = session.leg().ahead;
        return ahead == null ? () -> true : ahead.desk.outgoing.handledSoFar();
    }
}
