package dev.sameworld.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfiguredMainTest extends LoopbackFixture {
    @Test
    void operatorOverridesWhatTheyNameAndTheGameKeepsTheRest(@TempDir Path folder) throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("www")).resolve("index.html"), "the operator's");
        Path file = Files.writeString(folder.resolve("server.toml"), "pages = 'www'\nlimits.max_rooms = 5");
        Server server = start(Server.of(Yard.GAME)
                .resources("/", Yard.class, "pages")
                .limits(Limits.DEFAULT.withMaxRooms(1).withJoinsPerAddressPerMinute(3))
                .configure("--config", file.toString(), "--limits-max-rooms=2", "--unlimited-addresses=[]"));

        join(server, "a");
        join(server, "b");

        assertThatThrownBy(() -> join(server, "c")).hasMessageContaining("no more rooms");
        assertThatThrownBy(() -> join(server, "a")).hasMessageContaining("too many joins");
        assertThat(connect(server).get("/").body()).isEqualTo("the operator's");
    }
}
