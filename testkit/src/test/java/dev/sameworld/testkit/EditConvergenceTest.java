package dev.sameworld.testkit;

import static dev.sameworld.testkit.Railway.FAR;
import static dev.sameworld.testkit.Railway.start;
import static dev.sameworld.testkit.Railway.track;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Audience;
import dev.sameworld.Conflict;
import dev.sameworld.EditTx;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.World;
import dev.sameworld.testkit.Railway.Label;
import dev.sameworld.testkit.Railway.Point;
import dev.sameworld.testkit.Railway.Track;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Players edit, undo and redo at random, through cuts and crashes. The model knows only what each saw and did, which of that was
 * accepted, and in what order. No value is written twice, so an overwritten one cannot pass for its successor.
 */
class EditConvergenceTest {
    record Accepted(Player by) {}

    record Spot(Entity entity, String field) {}

    /** An edit, as the values that it expects and those that it leaves. Null is absent. */
    record Move(Map<Spot, Object> from, Map<Spot, Object> to) {
        Move back() {
            return new Move(to, from);
        }
    }

    record Sent(Move move, CompletableFuture<Void> result) {
        boolean accepted() {
            return !result.isCompletedExceptionally();
        }
    }

    private static final List<String> FIELDS = List.of("exists", "x", "y", "label");

    private static final Game GAME = Railway.withSpeedLimit(100).toBuilder()
            .saved()
            .component(Accepted.class, c -> c.audience(Audience.NOBODY))
            .onEdit((tx, player, diff) -> tx.spawn(new Accepted(player)))
            .build();

    private Random random;
    private int written;

    private static Map<Spot, Object> contents(World world) {
        Map<Spot, Object> contents = new HashMap<>();
        world.each(Track.class, (entity, track) -> {
            contents.put(new Spot(entity, "exists"), true);
            contents.put(new Spot(entity, "x"), track.from().x());
            contents.put(new Spot(entity, "y"), track.from().y());
        });
        world.each(Label.class, (entity, label) -> contents.put(new Spot(entity, "label"), label));
        return contents;
    }

    private final class Editor {
        final TestClient client;
        final List<Sent> sent = new ArrayList<>();
        final Deque<Move> done = new ArrayDeque<>();
        final Deque<Move> undone = new ArrayDeque<>();
        final Map<Spot, Object> heard;

        Editor(TestClient client) {
            this.client = client;
            this.heard = new HashMap<>();
            client.onAdded(Label.class, (entity, label) -> heard.put(new Spot(entity, "label"), label));
            client.onChanged(Label.class, (entity, label, before) -> heard.put(new Spot(entity, "label"), label));
            client.onRemoved(Label.class, (entity, label) -> heard.remove(new Spot(entity, "label")));
        }

        void edit() {
            Map<Spot, Object> before = contents(client.world());
            var result = client.edit(
                    tx -> IntStream.rangeClosed(0, random.nextInt(3)).forEach(i -> change(tx)));
            Move move = between(before, contents(client.world()));
            if (!move.to().isEmpty()) {
                undone.clear();
                done.push(move);
                note(move, move, result);
            }
        }

        void reverse(boolean undoing) {
            assertThat(List.of(client.canUndo(), client.canRedo()))
                    .isEqualTo(List.of(!done.isEmpty(), !undone.isEmpty()));
            Move step = (undoing ? done : undone).poll();
            if (step != null) {
                (undoing ? undone : done).push(step);
                note(step, undoing ? step.back() : step, undoing ? client.undo() : client.redo());
            }
        }

        @SuppressWarnings("ReferenceEquality")
        private void note(Move step, Move move, CompletableFuture<Void> result) {
            sent.add(new Sent(move, result.whenComplete((nothing, failure) -> {
                if (failure != null) {
                    done.removeIf(each -> each == step);
                    undone.removeIf(each -> each == step);
                }
            })));
        }
    }

    private void change(EditTx tx) {
        List<Entity> tracks = tx.entities(Track.class);
        int what = tracks.size() < 4 ? 0 : random.nextInt(10);
        Entity track = what == 0 ? Entity.NONE : tracks.get(random.nextInt(tracks.size()));
        double value = ++written + 0.001;
        switch (what) {
            case 0 -> tx.spawn(new Track(new Point(value, value), new Point(0, 0), random.nextInt(120)));
            case 1 -> tx.despawn(track);
            case 2 -> tx.remove(track, Label.class);
            case 3, 4 -> tx.set(track, new Label("label " + written));
            case 5, 6 ->
                start(track, value, tx.get(track, Track.class).from().y()).accept(tx);
            default ->
                start(track, tx.get(track, Track.class).from().x(), value).accept(tx);
        }
    }

    /** A spawn or a despawn concerns all of its entity, and any other change needs it to exist. */
    private static Move between(Map<Spot, Object> before, Map<Spot, Object> after) {
        Move move = new Move(new HashMap<>(), new HashMap<>());
        Stream.concat(before.keySet().stream(), after.keySet().stream())
                .filter(spot -> !Objects.equals(before.get(spot), after.get(spot)))
                .flatMap(spot -> (spot.field().equals("exists") ? FIELDS : List.of("exists", spot.field()))
                        .stream().map(field -> new Spot(spot.entity(), field)))
                .forEach(spot -> {
                    move.from().put(spot, before.get(spot));
                    move.to().put(spot, after.get(spot));
                });
        return move;
    }

    @Property(tries = 12, seed = "1")
    void theWorldIsTheAcceptedEditsInOrderAndNoneOverwroteAnother(@ForAll long seed) {
        random = new Random(seed);
        TestRoom room = TestRoom.builder(GAME)
                .seed(seed)
                .limits(Limits.DEFAULT.withMaxEditEntities(40))
                .open();
        List<Editor> editors = List.of(
                new Editor(room.join("ann")),
                new Editor(room.join("bob", Link.delay(ofMillis(60)).withJitter(ofMillis(40)))),
                new Editor(room.join("cy", FAR.withBandwidth(4000))));
        for (int turn = 0; turn < 400; turn++) {
            act(room, editors.get(random.nextInt(editors.size())));
        }
        editors.forEach(editor -> editor.client.mend());
        room.settle();

        Map<Spot, Object> model = replay(room.world(), editors);
        assertThat(contents(room.world())).isEqualTo(model);
        for (Editor editor : editors) {
            assertThat(contents(editor.client.world())).isEqualTo(model);
            assertThat(contents(editor.client.replica())).isEqualTo(model);
            assertThat(editor.client.world().entities()).noneMatch(editor.client::unconfirmed);
            assertThat(editor.heard).hasSameSizeAs(room.world().entities(Label.class));
            assertThat(model).containsAllEntriesOf(editor.heard);
            assertThat(editor.sent).allMatch(sent -> sent.result().isDone()).anyMatch(Sent::accepted);
            checkRefusals(editor, editors);
        }
    }

    private void act(TestRoom room, Editor editor) {
        int what = random.nextInt(100);
        if (what < 35) {
            editor.edit();
        } else if (what < 65) {
            editor.reverse(what < 55);
        } else if (what < 67) {
            editor.client.cut();
        } else if (what < 75) {
            editor.client.mend();
        } else if (what < 76) {
            room.crash();
            room.start();
        } else {
            room.advance(ofMillis(random.nextInt(500)));
        }
    }

    private static Map<Spot, Object> replay(World room, List<Editor> editors) {
        Map<Player, Deque<Move>> accepted = new HashMap<>();
        editors.forEach(editor -> accepted.put(
                editor.client.player(),
                editor.sent.stream()
                        .filter(Sent::accepted)
                        .map(Sent::move)
                        .collect(Collectors.toCollection(ArrayDeque::new))));
        Map<Spot, Object> model = new HashMap<>();
        room.each(Accepted.class, (entry, turn) -> {
            Move move = accepted.get(turn.by()).remove();
            move.from()
                    .forEach((spot, value) ->
                            assertThat(model.get(spot)).as("%s", spot).isEqualTo(value));
            move.to().forEach((spot, value) -> model.compute(spot, (any, old) -> value));
        });
        assertThat(accepted.values()).allMatch(Deque::isEmpty);
        return model;
    }

    /** A conflict needs a cause: another player's edit of that entity, or an earlier one of the player's own that was refused. */
    private static void checkRefusals(Editor editor, List<Editor> editors) {
        Set<Entity> contested = new HashSet<>();
        Consumer<Sent> contest = sent -> sent.move().to().keySet().forEach(spot -> contested.add(spot.entity()));
        editors.stream().filter(other -> other != editor).forEach(other -> other.sent.forEach(contest));
        for (Sent sent : editor.sent) {
            if (!sent.accepted()) {
                Refusal refusal = (Refusal) sent.result()
                        .handle((nothing, failure) -> failure.getCause())
                        .join();
                assertThat(refusal.kind()).isEqualTo(Refusal.Kind.REFUSED);
                refusal.detail(Conflict.class)
                        .ifPresent(conflict -> assertThat(contested).contains(conflict.entity()));
                contest.accept(sent);
            }
        }
    }
}
