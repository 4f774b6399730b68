package dev.sameworld.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Entity;
import dev.sameworld.client.Client;
import dev.sameworld.testkit.Field.Health;
import dev.sameworld.testkit.Field.Name;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CallbackTest {
    private final TestRoom room = TestRoom.of(Field.game().build());
    private final Entity deer = room.spawn(new Health(5));
    private final TestClient ann = room.join("ann");
    private final List<String> story = new ArrayList<>();

    @Test
    void callbacksFollowAComponentFromWhatIsThereAlready() {
        ann.onAdded(Health.class, (entity, health) -> story.add("added " + health.points()));
        ann.onChanged(Health.class, (entity, health, before) -> story.add(before.points() + " to " + health.points()));
        ann.onRemoved(Health.class, (entity, health) -> story.add("removed " + health.points()));

        room.run(tx -> tx.set(deer, new Health(4)));
        room.settle();
        room.run(tx -> tx.despawn(deer));
        room.settle();

        assertThat(story).containsExactly("added 5", "5 to 4", "removed 4");
    }

    @Test
    void callbackSeesTheWholeUpdateAndMayRegisterAnother() {
        ann.onAdded(
                Name.class,
                (entity, name) -> ann.onAdded(Health.class, (other, health) -> story.add("" + health.points())));

        room.run(tx -> {
            tx.spawn(new Name("first"));
            tx.spawn(new Health(6));
        });
        room.settle();

        assertThat(story).containsExactly("5", "6");
    }

    @Test
    void cancelledCallbackHearsNoMore() {
        Client.Subscription subscription = ann.onAdded(Health.class, (entity, health) -> story.add("added"));

        subscription.cancel();
        room.spawn(new Health(1));
        room.settle();

        assertThat(story).hasSize(1);
    }

    @Test
    void callbackThatThrowsIsRethrownAfterTheOthersHaveRun() {
        ann.onChanged(Health.class, (entity, health, before) -> ann.update());
        ann.onChanged(Health.class, (entity, health, before) -> story.add("second"));
        ann.pause();
        room.run(tx -> tx.set(deer, new Health(4)));
        room.tick(1);

        assertThatThrownBy(ann::update).hasMessageContaining("cannot be called from a client's own callback");

        assertThat(story).containsExactly("second");
        assertThat(ann.connected()).isTrue();
    }

    @Test
    void closeIsToldOnceEvenToALateListener() {
        ann.onClose(why -> story.add(why.reason().code()));

        room.run(tx -> tx.kick(ann.player(), "out"));
        room.settle();
        ann.close();
        ann.onClose(why -> story.add("late " + why.reason().code()));

        assertThat(story).containsExactly("kicked", "late kicked");
    }
}
