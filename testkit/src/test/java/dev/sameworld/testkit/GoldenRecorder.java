package dev.sameworld.testkit;

import static dev.sameworld.testkit.GoldenGame.FIRST;
import static dev.sameworld.testkit.GoldenGame.SECOND;
import static dev.sameworld.testkit.GoldenGame.plain;
import static java.time.Duration.ofSeconds;

import dev.sameworld.Bytes;
import dev.sameworld.Entity;
import dev.sameworld.Limits;
import dev.sameworld.Tx;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.message.Command;
import dev.sameworld.internal.message.Hello;
import dev.sameworld.internal.message.Join;
import dev.sameworld.internal.message.MessageTable;
import dev.sameworld.internal.message.Receipt;
import dev.sameworld.internal.message.Vocabulary;
import dev.sameworld.internal.wire.Peer;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import dev.sameworld.testkit.GoldenGame.Card;
import dev.sameworld.testkit.GoldenGame.Echo;
import dev.sameworld.testkit.GoldenGame.Marker;
import dev.sameworld.testkit.GoldenGame.Scroll;
import dev.sameworld.testkit.GoldenGame.Spot;
import dev.sameworld.testkit.GoldenGame.Suit;
import dev.sameworld.testkit.GoldenGame.Tide;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Plays the golden sessions on a real room. What a client must end up with is taken from the room, not from a client. */
final class GoldenRecorder {
    private static final Vocabulary VOCABULARY = Vocabulary.of(
            GameDefinition.of(GoldenGame.GAME).types(),
            GameDefinition.of(GoldenGame.GAME).schema());

    private final List<Map<String, Object>> steps = new ArrayList<>();
    private final TestRoom room;
    private final Wire wire;
    private int commands;

    private GoldenRecorder(long bytesPerSecond) {
        room = TestRoom.builder(GoldenGame.GAME)
                .limits(Limits.DEFAULT.withClientBytesPerSecond(bytesPerSecond).withIdleTimeout(ofSeconds(60)))
                .open();
        room.tick(300);
        wire = new Wire(room.stage, "test", Link.PERFECT, true);
        wire.down.leadTo(Peer.of(message -> step("server", hex(message)), () -> {}));
        wire.up.send(new Hello(Protocol.VERSION, "").encode());
        wire.up.send(Join.of("").encode(GameDefinition.of(GoldenGame.GAME).schema()));
        expectView();
    }

    static List<Map<String, Object>> record(String session) {
        if (session.equals("prediction")) {
            return GoldenPrediction.record();
        } else if (session.equals("grids")) {
            return GoldenGrids.record();
        } else if (session.equals("edits")) {
            return GoldenEdits.record();
        }
        GoldenRecorder recorder = new GoldenRecorder(
                switch (session) {
                    case "motion" -> 500;
                    case "large" -> 20_000;
                    default -> 1 << 20;
                });
        switch (session) {
            case "values" -> recorder.values();
            case "motion" -> recorder.motion();
            case "messages" -> recorder.messages();
            default -> recorder.large();
        }
        recorder.room.run(tx -> tx.endRoom("the end"));
        recorder.room.tick(1);
        recorder.step("closed", "room-ended");
        return recorder.steps;
    }

    private void values() {
        Entity first = room.spawn(FIRST, new Marker());
        Entity second = room.spawn(SECOND);
        expectView();
        change(tx -> {
            tx.set(first, SECOND);
            tx.set(second, FIRST);
        });
        change(tx -> {
            tx.remove(first, Marker.class);
            tx.set(first, FIRST);
            tx.despawn(second);
        });
    }

    /** The budget is too small, so entities keep leaving the shared stream and joining it again in mid-motion. */
    private void motion() {
        List<Entity> runners = IntStream.range(0, 12)
                .mapToObj(i -> room.spawn(new Spot(i, 0, 0), new Tide(0)))
                .toList();
        Random jolts = new Random(1);
        for (int tick = 1; tick <= 160; tick++) {
            int now = tick;
            room.run(tx -> IntStream.range(0, runners.size())
                    .filter(i -> tx.exists(runners.get(i)) && (i % 4 != 1 || now % 30 < 20))
                    .forEach(i -> {
                        int sway = now > 60 && now < 90 ? jolts.nextInt(4000) : 0;
                        tx.set(
                                runners.get(i),
                                new Spot((100 * i + 3 * now + sway) / 100.0, -0.25f * now, 45 * (now / 10 % 8)));
                        tx.set(runners.get(i), new Tide(0.5 * now));
                    }));
            if (tick == 50) {
                room.run(tx -> tx.despawn(runners.get(3)));
                room.run(tx -> tx.teleport(runners.get(4), new Spot(-500, 0, 90)));
            }
            room.tick(1);
        }
        expectView();
    }

    private void messages() {
        for (Object message : GoldenGame.MESSAGES) {
            String name = message.getClass().getSimpleName();
            MessageTable.Row command = VOCABULARY.commands().named(name);
            MessageTable.Row type = command == null ? VOCABULARY.inputs().named(name) : command;
            Object value = type.value().encode(message);
            byte[] section = command == null
                    ? type.write(Section.INPUT.start(), value).toBytes()
                    : new Command(++commands, type, value).encode();
            step(command == null ? "input" : "send", List.of(name, plain(message)));
            step("client", hex(section));
            wire.up.send(section);
            room.tick(2);
            if (message instanceof Echo echo) {
                step("result", plain(echo.sample()));
            } else if (message instanceof GoldenGame.Play play) {
                step("refusal", List.of("not your turn", plain(play.card())));
            }
        }
        emit(new Card(Suit.SPADES, 1));
        room.run(tx -> tx.call(tx.players().get(0), new Echo(SECOND), ofSeconds(1), (later, outcome) -> {}));
        room.tick(2);
        step(
                "client",
                hex(Receipt.toSection(Receipt.done(VOCABULARY.commands().of(Echo.class), SECOND), 1, VOCABULARY)));
    }

    private void large() {
        Entity library = room.spawn(new Scroll(Field.noise(2500).content()), new Spot(0, 0, 0));
        room.run(tx -> IntStream.range(0, 100).forEach(i -> tx.spawn(new Tide(1))));
        for (int tick = 1; tick <= 20; tick++) {
            Spot next = new Spot(tick, 0, 0);
            room.run(tx -> tx.set(library, next));
            room.tick(1);
        }
        expectView();
        emit(new Scroll(Bytes.copyOf(new byte[2500])));
    }

    private void emit(Object event) {
        room.run(tx -> tx.emit(event));
        room.tick(20);
        step("event", List.of(event.getClass().getSimpleName(), plain(event)));
    }

    private void change(Consumer<Tx> rule) {
        room.run(rule);
        expectView();
    }

    private void expectView() {
        room.tick(60);
        step("view", GoldenGame.view(room.world()));
    }

    private void step(String kind, Object content) {
        steps.add(Map.of(kind, content));
    }

    private static String hex(byte[] bytes) {
        return HexFormat.of().formatHex(bytes);
    }
}
