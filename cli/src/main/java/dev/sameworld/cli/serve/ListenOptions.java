package dev.sameworld.cli.serve;

import picocli.CommandLine.Option;

/** The options that say where a server listens. */
public final class ListenOptions {
    @Option(
            names = "--host",
            paramLabel = "HOST",
            description = "Where to listen (default: ${DEFAULT-VALUE}). 0.0.0.0 lets other machines in.")
    public String host = "127.0.0.1";

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port (default: ${DEFAULT-VALUE}). 0 picks a free one.")
    public int port;

    public ListenOptions(int usualPort) {
        this.port = usualPort;
    }
}
