package dev.sameworld.server.internal.content;

import dev.sameworld.Limits;
import dev.sameworld.server.internal.RunningService;
import dev.sameworld.server.internal.net.ContentService;
import dev.sameworld.server.internal.net.Entrance;
import dev.sameworld.server.internal.page.Pages;
import dev.sameworld.server.internal.tls.Certificate;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A content server that is listening. It knows a folder, and nothing of games. */
public final class RunningContentServer extends RunningService {
    public static final int USUAL_PORT = 7471;

    public RunningContentServer(String host, int port, Path repository, @Nullable Certificate certificate) {
        super(
                host,
                port,
                Limits.DEFAULT,
                Entrance.OPEN.withCertificate(certificate),
                threads -> new ContentService(Pages.only(repository), threads.daemons("file")));
    }

    public RunningContentServer(String host, int port, Path repository) {
        this(host, port, repository, null);
    }

    public URI address() {
        return network.address();
    }

    /** On every interface it has no one address, so each player is to use the host by which they reached the game. */
    public String urlForPlayers() {
        return network.onEveryInterface()
                ? address().getScheme() + "://{host}:" + address().getPort() + "/"
                : address().toString();
    }
}
