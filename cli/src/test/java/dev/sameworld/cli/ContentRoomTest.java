package dev.sameworld.cli;

import static dev.sameworld.cli.Shelves.TERRAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.sameworld.ContentPin;
import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.client.Client;
import dev.sameworld.client.ContentCache;
import dev.sameworld.client.ContentRepository;
import dev.sameworld.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

class ContentRoomTest {
    private static final Game SHARED = Game.named("frontier").content().build();

    @Test
    void roomLogsWhatIsMissingThenOpensAndItsPlayerFetchesThePackage(@TempDir Path folder) throws IOException {
        Shelves shelves = new Shelves(folder);
        Logger logger = (Logger) LoggerFactory.getLogger("dev.sameworld");
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        // The server may go on logging while the test reads.
        log.list = new CopyOnWriteArrayList<>();
        log.start();
        logger.addAppender(log);
        try (StaticHost host = new StaticHost(shelves.repository());
                Server server = serve(shelves, host.url().replace("127.0.0.1", "{host}"))) {
            String url = server.url(SHARED, "lobby");
            assertThatThrownBy(() -> Client.join(SHARED, url))
                    .isInstanceOfSatisfying(
                            Disconnected.class,
                            why -> assertThat(why.reason()).isEqualTo(Disconnected.Reason.UNAVAILABLE));
            assertThat(log.list)
                    .filteredOn(line -> line.getLevel() == Level.ERROR)
                    .singleElement()
                    .satisfies(line -> {
                        assertThat(line.getFormattedMessage()).contains("frontier/lobby", "content package terrain 1");
                        assertThat(line.getThrowableProxy().getMessage())
                                .contains("add it with 'sameworld content pack'");
                    });

            shelves.publish("1", TERRAIN);
            Files.writeString(shelves.stored("grass, rock"), "grass, rocc");
            assertThatThrownBy(() -> Client.join(SHARED, url))
                    .hasMessage("the server lacks the content package terrain 1");

            shelves.publish("1", TERRAIN);
            try (Client client = Client.join(SHARED, url)) {
                ContentPin pin = client.world().singleton(ContentPin.class).withHost("localhost");
                assertThat(Shelves.read(ContentCache.in(shelves.cache())
                                .fetch(pin, progress -> {})
                                .folder()))
                        .isEqualTo(TERRAIN);
            }
        } finally {
            logger.detachAppender(log);
        }
    }

    private static Server serve(Shelves shelves, String contentUrl) {
        Game game = SHARED.toBuilder()
                .saved()
                .content("terrain", "1")
                .contentFrom(ContentRepository.in(shelves.repository()).servedAt(contentUrl))
                .build();
        return Server.of(game).data(shelves.root().resolve("data")).port(0).start();
    }
}
