package dev.sameworld.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.save.BadSave;
import dev.sameworld.internal.save.Catalog;
import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.SaveFile;
import dev.sameworld.internal.save.SaveImage;
import dev.sameworld.internal.save.SavedTypes;
import dev.sameworld.internal.save.Store;
import dev.sameworld.internal.type.BoolType;
import dev.sameworld.internal.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs that are well formed, and say what no room could have. */
class ImpossibleStateTest {
    private static final Row.Key CLOCK = new Row.Key(Row.WORLD, 0, "$clock");

    private static void assertRefused(String target, List<byte[]> pieces) {
        assertThat(new Harness(Targets.named(target)).check(Pieces.join(pieces)).accepted())
                .isFalse();
    }

    private static void assertSaveRefused(Consumer<SaveImage> change) {
        SaveImage image = SaveImage.read(Performance.of(Scene.COMMANDS).save());
        change.accept(image);
        Shelf store = new Shelf();
        store.write(Shelf.PEN, 1, new Store.Batch(true, List.of(), List.of(), image.toRows()));
        GameDefinition game = GameDefinition.of(Zoo.GAME);

        assertThatThrownBy(() -> new SaveFile(store, Shelf.PEN, game, new SavedTypes(game)).open(false))
                .isInstanceOf(BadSave.class)
                .hasMessageContaining("damaged");
    }

    private static Row.Key first(SaveImage image, String part) {
        return image.values().keySet().stream()
                .filter(key -> key.part().equals(part))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void saveWithNoTicksInASecond() {
        assertSaveRefused(image -> image.values().put(CLOCK, List.of(5L, 0L, 0L)));
    }

    @Test
    void saveWithANegativeNextId() {
        assertSaveRefused(image -> image.values().put(first(image, "$room"), List.of("id", -9L)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Hand", "$member"})
    void saveWithAValueUnderNoId(String part) {
        assertSaveRefused(image -> image.values()
                .put(new Row.Key(Row.WORLD, 1L << 60, part), image.values().get(first(image, part))));
    }

    @Test
    void saveWhoseAtticHasAMapThatIsNoText() {
        assertSaveRefused(image -> {
            image.catalogOf(Row.WORLD).types().remove("Kite");
            image.catalogs().put("attic:1", new Catalog(0, Map.of("$map", new BoolType())));
            image.values().put(new Row.Key("attic:1", 8, "$map"), true);
        });
    }

    private static byte[] parcelFor(String room) {
        return new BitWriter()
                .text("zoo")
                .text("origin")
                .uint(1L << 52)
                .text("guest:a")
                .uint(1)
                .text(room)
                .flag(true)
                .flag(false)
                .toBytes();
    }

    @Test
    void parcelWithNoRows() {
        assertRefused(
                "parcel",
                List.of(new BitWriter().raw(parcelFor("annex")).uint(0).toBytes()));
    }

    @Test
    void parcelForARoomThatCannotExist() {
        List<byte[]> pieces =
                new ArrayList<>(Pieces.split(Targets.named("parcel").seeds().get(0)));
        pieces.set(0, parcelFor(".."));
        assertRefused("parcel", pieces);
    }

    /** The head names each component twice: in the schema that viewers get, and then with the type that is recorded. */
    @Test
    void recordingWhoseRowsAreNotOfItsSchema() {
        List<byte[]> pieces =
                new ArrayList<>(Pieces.split(Targets.named("recording").seeds().get(1)));
        pieces.get(0)[new String(pieces.get(0), ISO_8859_1).lastIndexOf("facing")] = 'r';
        assertRefused("recording", pieces);
    }

    @Test
    void schemaWithTwoComponentsOfOneName() {
        byte[] terms = new String(ClientTarget.terms(Zoo.GAME), ISO_8859_1)
                .replace("Sign", "Kite")
                .getBytes(ISO_8859_1);
        Guest guest = ClientTarget.play(
                new Tape(0).tick().add(Tape.Kind.MESSAGE, 0, terms).toBytes());

        assertThat(guest.session.ended().map(Disconnected::reason)).contains(Disconnected.Reason.MALFORMED);
    }
}
