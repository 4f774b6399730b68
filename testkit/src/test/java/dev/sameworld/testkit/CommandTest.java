package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.Named;
import dev.sameworld.Outcome;
import dev.sameworld.Refusal;
import dev.sameworld.Request;
import dev.sameworld.UnknownOutcome;
import dev.sameworld.testkit.Field.Blob;
import dev.sameworld.testkit.Field.Health;
import dev.sameworld.testkit.Field.Name;
import dev.sameworld.testkit.Field.Rename;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored")
class CommandTest {
    record Build(int cost) implements Request<Entity> {}

    record TooPoor(int missing) {}

    record Note(int number) {}

    record Upload(Blob blob) implements Request<Blob> {}

    record Even(int number) {
        Even {
            if (number % 2 != 0) {
                throw new IllegalArgumentException("odd");
            }
        }
    }

    record Crash() {}

    record Unhandled() {}

    record Confirm(String question) implements Request<Boolean> {}

    private final List<String> handled = new ArrayList<>();
    private final List<Outcome<Boolean>> outcomes = new ArrayList<>();
    private final Game game = Field.game()
            .component(Health.class, c -> c.sendRate(0.1))
            .refusal(TooPoor.class)
            .request(Build.class, Entity.class, (tx, player, build) -> {
                Entity built = tx.spawn(new Health(1));
                if (build.cost() > 10) {
                    throw new Refusal("too poor", new TooPoor(build.cost() - 10));
                }
                return built;
            })
            .command(Note.class, (tx, player, note) -> handled.add(note.number() + "@" + tx.tick()))
            .request(Upload.class, Blob.class, (tx, player, upload) -> {
                handled.add("upload");
                return upload.blob();
            })
            .command(Crash.class, (tx, player, crash) -> {
                throw new IllegalStateException("the password is hunter2");
            })
            .command(Unhandled.class)
            .request(Confirm.class, Boolean.class)
            .build();
    private final TestRoom room = TestRoom.builder(game).toleratingErrors().open();
    private final TestClient ann = room.join("ann", Link.delay(ofMillis(40)));

    @Test
    void resultComesWithTheStateThatItNames() {
        CompletableFuture<Boolean> seen =
                ann.send(new Build(1)).thenApply(built -> ann.replica().exists(built));

        assertThat(ann.await(seen)).isTrue();
    }

    @Test
    void refusalIsTypedAndUndoesTheHandler() {
        Refusal refusal = Field.refusalOf(ann, new Build(14));

        assertThat(refusal.kind()).isEqualTo(Refusal.Kind.REFUSED);
        assertThat(refusal.reason()).isEqualTo("too poor");
        assertThat(refusal.detail(TooPoor.class)).contains(new TooPoor(4));
        assertThat(room.world().entities(Health.class)).isEmpty();
        assertThat(room.errors()).isEmpty();
    }

    @Test
    void errorsAreRefusalsThatGiveNothingAway() {
        assertThat(Field.refusalOf(ann, new Crash()))
                .returns(Refusal.Kind.FAILED, Refusal::kind)
                .hasMessage("the server failed to handle Crash");
        assertThat(Field.refusalOf(ann, new Rename("x".repeat(21))))
                .returns(Refusal.Kind.INVALID, Refusal::kind)
                .hasMessage("Name.text would be outside its limits");
        assertThat(Field.refusalOf(ann, new Unhandled()).kind()).isEqualTo(Refusal.Kind.UNSUPPORTED);
        assertThat(ann.connected()).isTrue();
    }

    @Test
    void valueThatCannotTravelIsRefusedBeforeItLeaves() {
        assertThat(Field.refusalOf(ann, new Rename("x".repeat(5000))))
                .hasMessage("Rename.text has 5000 characters, over its limit of 4096");
        assertThat(Field.refusalOf(ann, new Upload(Field.noise(3 << 20))))
                .hasMessageContaining("over the server's limit");
        assertThat(ann.connected()).isTrue();
    }

    @Test
    void constructorThatThrowsOnTheServerRefusesTheCommand() {
        @Named("Even")
        record Unchecked(int number) {}
        TestRoom strict = TestRoom.of(
                Field.game().command(Even.class, (tx, player, even) -> {}).build());
        TestClient bob = strict.join(
                "bob", Link.PERFECT, Field.game().command(Unchecked.class).build());

        assertThat(Field.refusalOf(bob, new Unchecked(3))).hasMessage("Even is not valid: odd");
    }

    @Test
    void commandsOfOneFrameShareAMessageAndATick() {
        room.settle();
        IntStream.range(0, 5).forEach(i -> ann.send(new Note(i)));
        room.settle();

        String tick = handled.get(0).substring(1);
        assertThat(handled).containsExactly(0 + tick, 1 + tick, 2 + tick, 3 + tick, 4 + tick);
    }

    @Test
    void burstBeyondTheWindowRunsInOrderAroundALargeCommand() {
        Blob large = Field.noise(1 << 20);
        IntStream.range(0, 500).forEach(i -> ann.send(new Note(i)));
        CompletableFuture<Blob> echo = ann.send(new Upload(large), ofSeconds(30));
        ann.send(new Note(500), ofSeconds(30));

        room.settle();

        List<String> expected = new ArrayList<>(
                IntStream.rangeClosed(0, 500).mapToObj(String::valueOf).toList());
        expected.add(500, "upload");
        assertThat(handled).map(entry -> entry.split("@", -1)[0]).isEqualTo(expected);
        assertThat(echo).isCompletedWithValue(large);
    }

    @Test
    void timeoutIsUnknownAndTheCommandMayStillApply() {
        ann.stall(ofSeconds(3));

        assertThatThrownBy(() -> ann.await(ann.send(new Rename("Ann"), ofSeconds(1))))
                .isInstanceOf(UnknownOutcome.class);

        room.settle();
        assertThat(ann.replica().get(ann.avatar(), Name.class)).isEqualTo(new Name("Ann"));
    }

    @Test
    void closingLeavesPendingCommandsUnknownAndRefusesLaterOnes() {
        CompletableFuture<Void> pending = ann.send(new Note(1));
        room.tick(1);
        ann.close();
        assertThatThrownBy(() -> ann.await(pending)).isInstanceOf(UnknownOutcome.class);
        assertThat(Field.refusalOf(ann, new Note(2))).hasMessageContaining("not connected");
    }

    @Test
    void commandSentJustBeforeLeavingStillRuns() {
        ann.send(new Note(1));
        ann.close();
        room.settle();

        assertThat(handled).hasSize(1);
    }

    private void askAnn() {
        room.run(tx ->
                tx.call(ann.player(), new Confirm("ready?"), ofSeconds(2), (later, outcome) -> outcomes.add(outcome)));
    }

    @Test
    void serverCallsAClientAndGetsItsAnswer() {
        ann.onCommand(Confirm.class, confirm -> confirm.question().equals("ready?"));

        askAnn();
        room.settle();

        assertThat(outcomes).singleElement().returns(true, Outcome::value);
    }

    @Test
    void clientMayRefuseACallOrLackItsHandler() {
        askAnn();
        room.settle();
        ann.onCommand(Confirm.class, confirm -> {
            throw new Refusal("busy", new TooPoor(2));
        });
        askAnn();
        room.settle();

        List<Refusal> refusals = outcomes.stream()
                .map(outcome -> (Refusal) outcome.failure().orElseThrow())
                .toList();
        assertThat(refusals).map(Refusal::kind).containsExactly(Refusal.Kind.UNSUPPORTED, Refusal.Kind.REFUSED);
        assertThat(refusals.get(1).detail(TooPoor.class)).contains(new TooPoor(2));
    }

    @Test
    void callEndsOnceWhenItsAnswerIsLate() {
        CompletableFuture<Boolean> answer = new CompletableFuture<>();
        ann.onCommandAsync(Confirm.class, confirm -> answer);

        askAnn();
        room.settle();
        answer.complete(true);
        room.advance(ofSeconds(1));

        assertThat(outcomes).hasSize(1);
        assertThat(outcomes.get(0).failure()).containsInstanceOf(UnknownOutcome.class);
        assertThat(ann.connected()).isTrue();
    }

    @Test
    void callEndsWhenItsPlayerDropsOrIsAway() {
        askAnn();
        ann.cut();
        room.tick(3);
        askAnn();
        room.tick(1);

        assertThat(outcomes.get(0).failure()).containsInstanceOf(UnknownOutcome.class);
        assertThat(outcomes.get(1).failure()).containsInstanceOf(Refusal.class);
    }

    @Test
    void slowWorkComesBackAsATransaction() {
        room.run(tx -> {
            tx.async(() -> "Ann", (later, name) -> later.set(ann.avatar(), new Name(name.value())));
            tx.async(
                    () -> {
                        throw new IOException("no database");
                    },
                    (later, outcome) ->
                            handled.add(outcome.failure().orElseThrow().getMessage()));
        });
        room.settle();

        assertThat(ann.world().get(ann.avatar(), Name.class)).isEqualTo(new Name("Ann"));
        assertThat(handled).containsExactly("no database");
    }

    @Test
    void slowWorkPastItsBoundIsRefusedAndNeverStarts() {
        TestRoom small = TestRoom.builder(game)
                .limits(Limits.DEFAULT.withMaxPendingWork(2))
                .open();

        assertThatThrownBy(() -> small.run(tx ->
                        IntStream.range(0, 3).forEach(i -> tx.async(() -> handled.add("ran"), (later, outcome) -> {}))))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.kind()).isEqualTo(Refusal.Kind.BUSY));
        small.settle();

        assertThat(handled).isEmpty();
    }
}
