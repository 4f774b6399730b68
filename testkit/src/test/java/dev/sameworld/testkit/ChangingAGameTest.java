package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Audience;
import dev.sameworld.Entity;
import dev.sameworld.Formerly;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.Named;
import dev.sameworld.Range;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.SaveImage;
import dev.sameworld.internal.save.Upgrade;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

@SuppressWarnings("SameNameButDifferent")
class ChangingAGameTest {
    static final class Old {
        enum Kind {
            SHEEP,
            COW
        }

        record Hp(short points, float speed, String note, List<Item> items, Kind kind) {}

        record Item(int id, String label) {}

        record Mana(int amount) {}

        record Burn() {}
    }

    static final class New {
        enum Kind {
            WOLF,
            COW,
            SHEEP
        }

        @Formerly("Hp")
        record Health(
                Kind kind,
                List<Item> items,
                Optional<Double> speed,
                @Formerly("points") long left,
                int armour) {}

        record Item(@Formerly("label") String name, long id) {}

        record Shield() {}

        @Formerly("Burn")
        record Fire() {}
    }

    private static final Old.Hp HP =
            new Old.Hp((short) 7, 0.1f, "brave", List.of(new Old.Item(1, "rope")), Old.Kind.COW);
    private static final New.Health HEALTH =
            new New.Health(New.Kind.COW, List.of(new New.Item("rope", 1)), Optional.of((double) 0.1f), 7, 0);

    private final Game oldGame = realm().component(Old.Hp.class)
            .component(Old.Mana.class)
            .timer(Old.Burn.class)
            .onFirstJoin((tx, player) -> tx.spawnAvatar(player, HP, new Old.Mana(2)))
            .build();
    private final Game newGame = realm().component(New.Shield.class)
            .timer(New.Fire.class)
            .component(New.Health.class)
            .build();
    private final TestRoom room = TestRoom.of(oldGame);
    private final Entity wizard = room.spawn(HP, new Old.Mana(9));

    private static GameBuilder realm() {
        return Game.named("realm").saved();
    }

    private List<String> preview(Game game) {
        return Upgrade.preview(
                        GameDefinition.of(game),
                        List.copyOf(Realm.rows(room, "test").values()))
                .changes();
    }

    @Test
    void addedRemovedReorderedRenamedAndWidenedFieldsLoadWithoutCode() {
        room.run(tx -> {
            tx.schedule(wizard, new Old.Burn(), ofSeconds(60));
            tx.setAudience(wizard, Old.Hp.class, Audience.NOBODY);
        });
        room.join("ann").close();
        room.stop();

        room.start(newGame);
        TestClient ann = room.join("ann");

        assertThat(room.world().get(wizard, New.Health.class)).isEqualTo(HEALTH);
        assertThat(room.world().get(ann.avatar(), New.Health.class)).isEqualTo(HEALTH);
        assertThat(room.world().remaining(wizard, New.Fire.class).orElseThrow()).isCloseTo(ofSeconds(60), ofSeconds(1));
        assertThat(ann.replica().has(wizard, New.Health.class)).isFalse();
    }

    @Test
    void dryRunSaysWhatWouldChange() {
        room.stop();

        assertThat(preview(oldGame)).isEmpty();
        assertThat(preview(newGame))
                .containsExactly(
                        "Health.armour is new, and takes its default (1 value)",
                        "Health.items.name is renamed from label (1 value)",
                        "Health.left is renamed from points (1 value)",
                        "Health.note is no longer saved by realm, and moves to attic:1 (1 value)",
                        "Health.speed changes from a float to an optional (1 value)",
                        "Hp is renamed Health (1 value)",
                        "Mana is no longer saved by realm, and moves to attic:1 (1 value)",
                        "Shield is new");
    }

    @Test
    void whatTheGameNoLongerDeclaresIsKeptAndAComponentComesBack() {
        room.join("ann").close();
        room.stop();
        room.start(newGame);
        room.stop();
        SaveImage image = SaveImage.read(List.copyOf(Realm.rows(room, "test").values()));
        assertThat(image.values().get(new Row.Key("attic:1", wizard.id(), "Hp")).toString())
                .contains("brave");

        room.start(newGame.toBuilder().component(Old.Mana.class).build());

        assertThat(room.world().get(wizard, Old.Mana.class)).isEqualTo(new Old.Mana(9));
        Entity parked = room.join("ann").avatar();
        assertThat(room.world().get(parked, Old.Mana.class)).isEqualTo(new Old.Mana(2));
    }

    @Test
    void otherChangesAreRefusedByNameAndTouchNothing() {
        @Named("Mana")
        record Worded(String amount) {}
        @Named("Mana")
        record Capped(@Range(max = 5) int amount) {}
        enum Herd {
            SHEEP
        }
        @Named("Hp")
        record Culled(Herd kind) {}
        room.stop();
        Map<Row.Key, Row> before = new HashMap<>(Realm.rows(room, "test"));

        assertThatThrownBy(() -> preview(realm().component(Worded.class).build()))
                .hasMessageContaining("in entity " + wizard.id() + ", Mana.amount was 9, which is not a string")
                .hasMessageEndingWith("give the game a migration");
        assertThatThrownBy(() -> preview(realm().component(Capped.class).build()))
                .hasMessageContaining("Mana.amount was 9");
        assertThatThrownBy(() -> preview(realm().component(Culled.class).build()))
                .hasMessageContaining("Hp.kind was COW");
        assertThat(Field.turnedAway(
                        () -> room.start(realm().component(Worded.class).build())))
                .hasMessageContaining("does not fit the game");
        assertThat(Realm.rows(room, "test")).isEqualTo(before);
    }

    @Test
    void migrationsRunOnceInOrderOnParkedEntitiesToo() {
        record Magic(String level) {}
        Game migrated = realm().component(Old.Hp.class)
                .component(Magic.class)
                .migration(
                        2,
                        entity -> entity.put(
                                "Magic",
                                Map.of("level", "level " + entity.remove("Mana").get("amount"))))
                .migration(1, entity -> entity.get("Mana").compute("amount", (name, amount) -> 10 * (Long) amount))
                .build();
        room.join("ann").close();
        room.stop();

        room.start(migrated);
        Realm.restart(room);

        assertThat(room.world().get(wizard, Magic.class)).isEqualTo(new Magic("level 90"));
        Entity parked = room.join("ann").avatar();
        assertThat(room.world().get(parked, Magic.class)).isEqualTo(new Magic("level 20"));
        room.stop();
        assertThatThrownBy(() -> preview(oldGame)).hasMessageContaining("has been through migration 2");
    }

    @Test
    void addedSingletonStartsAsDeclared() {
        room.stop();

        room.start(oldGame.toBuilder().singleton(new Realm.Weather(4)).build());

        assertThat(room.world().singleton(Realm.Weather.class)).isEqualTo(new Realm.Weather(4));
    }

    @Test
    void onlyWhatAMigrationWroteIsRoundedToAFloat() {
        record Depth(double metres) {}
        @Named("Depth")
        record Narrow(float metres) {}
        TestRoom sea = TestRoom.of(realm().component(Depth.class).build());
        Entity wreck = sea.spawn(new Depth(0.1));
        sea.stop();
        Game narrow = realm().component(Narrow.class).build();

        assertThat(Field.turnedAway(() ->
                        sea.start(narrow.toBuilder().migration(1, entity -> {}).build())))
                .hasMessageContaining("does not fit the game");
        sea.stop();
        sea.start(narrow.toBuilder()
                .migration(
                        1,
                        entity ->
                                entity.get("Depth").compute("metres", (name, metres) -> ((Double) metres).floatValue()))
                .build());

        assertThat(sea.world().get(wreck, Narrow.class)).isEqualTo(new Narrow(0.1f));
    }

    @Test
    void whatAMigrationMovesToAnUndeclaredNameIsKeptInTheAttic() {
        room.stop();

        room.start(realm().component(Old.Hp.class)
                .migration(1, entity -> entity.put("Misspelt", entity.remove("Mana")))
                .build());

        assertThat(Realm.rows(room, "test")).containsKey(new Row.Key("attic:1", wizard.id(), "Mana"));
    }

    @Test
    void entityThatHadNothingButARemovedComponentComesBackWithIt() {
        TestClient ann = room.join("ann");
        TestClient bob = room.join("bob");
        Entity well = room.spawn(new Old.Mana(1));
        Entity parked = room.spawn(new Old.Mana(2));
        Entity held = room.spawn(new Old.Mana(3));
        room.run(tx -> {
            tx.setAudience(well, Old.Mana.class, Audience.NOBODY);
            tx.setHolder(parked, ann.player());
            tx.setHolder(held, bob.player());
        });
        ann.close();
        room.settle();
        room.stop();
        room.start(newGame);
        room.settle();
        bob.close();
        room.join("ann");
        room.run(tx -> tx.despawn(wizard));
        room.stop();

        room.start(newGame.toBuilder().component(Old.Mana.class).build());

        assertThat(room.world().entities()).contains(well, parked).doesNotContain(wizard, held);
        assertThat(room.world().holder(parked)).isEqualTo(ann.player());
        assertThat(room.join("bob").replica().has(well, Old.Mana.class)).isFalse();
        assertThat(room.world().get(held, Old.Mana.class)).isEqualTo(new Old.Mana(3));
    }

    @Test
    void entityThatComesBackFromTheAtticIsOnItsOwnMap() {
        GameBuilder without =
                realm().map("valley", tx -> {}).map("summit", tx -> {}).firstMap("valley");
        Game with = without.build().toBuilder().component(Old.Mana.class).build();
        TestRoom realm = TestRoom.of(with);
        Entity inValley = realm.spawn(new Old.Mana(1));
        realm.advanceUntil(realm.handle().changeMap("summit")::isDone);
        Entity onSummit = realm.spawn(new Old.Mana(2));
        realm.stop();
        realm.start(without.build());
        realm.advanceUntil(realm.handle().changeMap("valley")::isDone);
        realm.stop();

        realm.start(with);

        assertThat(realm.world().entities()).containsExactly(inValley);
        realm.advanceUntil(realm.handle().changeMap("summit")::isDone);
        assertThat(realm.world().entities()).containsExactly(onSummit);
    }
}
