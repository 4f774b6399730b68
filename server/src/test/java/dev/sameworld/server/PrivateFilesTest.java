package dev.sameworld.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Nothing that the server keeps for itself may be where it serves pages from. */
class PrivateFilesTest extends AdminFixture {
    private Path www;

    @BeforeEach
    void makeTheFolder() throws IOException {
        www = Files.createDirectory(data.resolve("www"));
    }

    private void assertRefused(String file, UnaryOperator<ServerBuilder> options) {
        assertThatThrownBy(() -> serve(Keep.GAME, builder -> options.apply(builder.files("/play", www))))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining(file + ", as it is among the pages");
    }

    @Test
    void serverThatWouldServeWhatItWritesDoesNotStart() {
        assertRefused("saves.db", builder -> builder.data(www.resolve("new")));
        assertRefused("films", builder -> builder.record(www.resolve("films"), room -> true));
        assertRefused("token", builder -> builder.adminTokenFile(www.resolve("token")));
        assertRefused("recordings", builder -> builder.data(www).database("jdbc:sqlite:" + data.resolve("other.db")));

        assertThat(www).isEmptyDirectory();
    }

    @Test
    void configFileAmongTheGamesOwnFilesIsFound() throws IOException {
        Path file = Files.writeString(www.resolve("server.toml"), "threads = 2");

        assertRefused("server.toml", builder -> builder.configure("--config", file.toString()));
    }

    @Test
    void resourcesThatAreAFolderOnDiskCountToo() throws URISyntaxException {
        Path resources = Path.of(Yard.class.getResource("pages").toURI());

        assertRefused(
                "token",
                builder -> builder.resources("/", Yard.class, "pages").adminTokenFile(resources.resolve("token")));
    }

    @Test
    void backupIsNotWrittenAmongThePages() {
        serve(Keep.GAME, builder -> builder.files("/", www));

        post("/api/backup", "{'file': " + new TextNode(www.resolve("copy.db").toString()) + "}")
                .isError(400, "among the pages");

        assertThat(www).isEmptyDirectory();
    }
}
