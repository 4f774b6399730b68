package dev.sameworld.testkit;

/** What a {@link FaultSimulator} does to a game. Each seed turns on some of them. More may be added. */
public enum Fault {
    /** Links have delay and jitter, which change during play. */
    DELAY,
    /** A link holds everything, one way or both, and then delivers it. */
    STALLS,
    /** A link breaks, both ends are told, and the client cannot reconnect for a while. */
    CUTS,
    /** A link dies one way or both, and one end or neither is told. The server may hear of it after the client is back. */
    HALF_OPEN_LINKS,
    /** A client stops updating or has a narrow link, and the server's budgets and queues are small. */
    SLOW_READERS,
    /** A player leaves, is killed or logs in a second time, and comes back. */
    RECONNECTS,
    /** The host leaves, hangs or loses its link. */
    HOST_LOSS,
    /** Every client asks for a takeable entity at once, while the server hands it or a givable one round. */
    HAND_OVER_RACES,
    /** Handlers, systems, timers and players' hooks throw after doing their work, wherever they run. */
    THROWING_HANDLERS,
    /** The store fails, hangs, or commits a write and reports a failure. Its work and a room's slow work end out of order. */
    STORE_FAILURES,
    /** The server stops, crashes or loses power, and starts again. */
    RESTARTS
}
