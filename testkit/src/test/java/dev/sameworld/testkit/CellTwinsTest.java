package dev.sameworld.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.testkit.Quarry.Dig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("FutureReturnValueIgnored")
class CellTwinsTest {
    @TempDir
    Path folder;

    @Test
    void twinThatWritesAnotherCellIsNamedWithIt() throws IOException {
        Path module = Files.writeString(
                folder.resolve("twins.js"),
                "export const twins = { Dig: (tx, _, { x, y, z, value }) => tx.setCell('land', x, y, Math.max(z, -9), value) };");
        TestRoom room = TestRoom.of(Quarry.game().predicted(Dig.class).build());
        TestClient ann = room.join("ann");
        room.advanceUntil(() -> ann.world().chunkAt(Quarry.LAND, -1, 2, -9).isPresent());

        Twins twins = Twins.check(ann, module);
        ann.send(new Dig(-1, 2, -9, 5));
        ann.send(new Dig(900, 0, 0, 5));
        ann.send(new Dig(-1, 2, -10, 5));
        room.settle();

        assertThatThrownBy(twins::close)
                .hasMessageContaining("the cell of land at -1, 2, -10 is 5 in Java, and 1 in the twin");
    }
}
