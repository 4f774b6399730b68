package dev.sameworld.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.client.Client;
import dev.sameworld.server.Keep.Earn;
import dev.sameworld.server.Keep.Name;
import dev.sameworld.server.Keep.Purse;
import dev.sameworld.server.Keep.Spot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InspectingTest extends AdminFixture {
    record Train(double along) {}

    @Test
    void entityHasItsExactValuesAndEachViewerWhatTheyMaySee() {
        serve(Keep.GAME);
        Client ann = enter("ann");
        Client bob = enter("bob");
        Entity far = room("lobby").submit(tx -> tx.spawn(new Spot(500.04f, 0))).join();

        JsonNode avatar = get(LOBBY + "/entities/" + ann.avatar().id());

        assertThat(avatar.at("/owner/role").asText()).isEqualTo("server");
        assertThat(avatar.get("viewers").findValues("components"))
                .map(JsonNode::toString)
                .containsExactly("[\"Spot\",\"Name\",\"Purse\"]", "[\"Spot\",\"Name\"]");
        assertThat(get(LOBBY + "/entities/" + far.id())
                        .at("/components/0/value/x")
                        .asText())
                .isEqualTo("500.04");
        assertThat(get(LOBBY + "/map").get("points")).hasSize(3);
        assertThat(get(LOBBY + "/map?player=" + bob.player().id()).get("points"))
                .hasSize(2);
        assertThat(get(LOBBY + "/entities?component=Purse&player="
                                + bob.player().id())
                        .findValuesAsText("id"))
                .containsExactly(Long.toString(bob.avatar().id()));
    }

    @Test
    void largeRoomIsSampledAndCountedUntilTheMapIsZoomedIn() {
        serve(Yard.GAME);
        Client ann = enter("ann");
        room("lobby")
                .submit(tx -> {
                    IntStream.range(0, 10_000).forEach(i -> tx.spawn(new Yard.Position(1 + i % 100, 1 + i / 100)));
                    return null;
                })
                .join();
        String room = "/api/rooms/yard/lobby";
        waitUntil(() -> get(room).at("/players/0/entitiesInView").asInt() > 10_000);

        JsonNode whole = get(room + "/map?area=-1,-1,200,200");

        assertThat(whole.get("inFrame").asInt()).isEqualTo(10_001);
        assertThat(whole.get("density").valueStream().mapToInt(JsonNode::asInt).sum())
                .isEqualTo(10_001);
        assertThat(whole.get("points"))
                .hasSizeBetween(2000, 4000)
                .anyMatch(point -> point.get(0).asLong() == ann.avatar().id());
        assertThat(get(room + "/map?area=0.5,0.5,10.5,10.5&player="
                                + ann.player().id())
                        .get("points"))
                .hasSize(100);
        JsonNode page = get(room + "/entities");
        assertThat(page.get("entities")).hasSize(100);
        assertThat(get(room + "/entities?after=" + page.get("next"))
                        .at("/entities/0/id")
                        .asLong())
                .isEqualTo(page.get("next").asLong() + 1);
    }

    @Test
    void metersDivideTimeBySystemAndBytesByComponentAndPlayer() {
        serve(Keep.GAME.toBuilder()
                .system(
                        "sway",
                        tx -> tx.entities(Spot.class)
                                .forEach(each ->
                                        tx.set(each, new Spot(tx.random().nextInt(9), 0))))
                .build());
        List<Client> players = List.of(enter("ann"), enter("bob"));
        assertThat(get(LOBBY + "/meters").isNull()).isTrue();

        JsonNode meters = awaitMeters();

        assertThat(meters.get("time").findValuesAsText("label")).contains("system sway", "sending");
        assertThat(meters.get("componentBytes").fieldNames()).toIterable().containsExactly("Spot");
        double sent = players.stream()
                .mapToDouble(each -> meters.at("/playerBytes/" + each.player().id() + "/sent")
                        .asDouble())
                .sum();
        assertThat(meters.at("/componentBytes/Spot").asDouble()).isBetween(0.6 * sent, sent);
    }

    /** A pause of the process leaves a reading of a tick or two, or turns the meter off. */
    private JsonNode awaitMeters() {
        while (true) {
            JsonNode meters = get(LOBBY + "/meters");
            if (meters.path("ticksPerSecond").asDouble() >= 20) {
                return meters;
            }
            pause();
        }
    }

    @Test
    void commandRunsAsThePlayerAndLeavesTheirOwnAlone() {
        serve(Keep.GAME);
        Client ann = enter("ann");

        assertThat(post(at(ann) + "/commands/Earn", "{'coins': 6}")
                        .json()
                        .get("result")
                        .asInt())
                .isEqualTo(6);
        post(at(ann) + "/commands/Earn", "{'coins': 7}").isError(409, "that is unlucky");
        post(at(ann) + "/commands/Earn", "{'coins': 101}").isError(400, "Earn.coins is 101");
        post(at(ann) + "/commands/Steal", "").isError(404, "no command named Steal");

        assertThat(ann.await(ann.send(new Earn(1)))).isEqualTo(7);
        assertThat(ann.replica().get(ann.avatar(), Purse.class)).isEqualTo(new Purse(7));
    }

    @Test
    void worseLinkDelaysInOrderAndCapsAllButLastWords() {
        serve(Keep.GAME);
        Client ann = enter("ann");
        Client bob = enter("bob");
        Entity avatar = ann.avatar();

        call("PUT", at(ann) + "/link", "{'delayMillis': 200, 'jitterMillis': 100}")
                .json();
        long start = System.nanoTime();
        List<CompletableFuture<Integer>> results =
                IntStream.range(0, 5).mapToObj(i -> ann.send(new Earn(1))).toList();
        assertThat(results).map(ann::await).containsExactly(1, 2, 3, 4, 5);
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(200));

        call("PUT", at(ann) + "/link", "{'bytesPerSecond': 1}").json();
        List<Name> heard = new ArrayList<>();
        ann.onChanged(Name.class, (entity, now, before) -> heard.add(now));
        Name name = new Name(Base64.getEncoder().encodeToString(noise(300).toArray()));
        room("lobby")
                .submit(tx -> {
                    tx.set(avatar, name);
                    return null;
                })
                .join();
        updateUntil(bob, () -> bob.replica().get(avatar, Name.class).equals(name));
        ann.update(Duration.ofMillis(50));
        assertThat(heard).isEmpty();

        // Last words wait for no cap, and follow what was held back.
        post(at(ann) + "/kick", "{'reason': 'enough'}").json();
        assertEnds(ann, Disconnected.Reason.KICKED, "enough");
        assertThat(heard).containsExactly(name);
    }

    @Test
    void driftIsReportedAndSimulatedSystemsAreTimed() {
        serve(Game.named("keep")
                .tickRate(100)
                .component(Train.class)
                .simulated(
                        "roll",
                        sim -> sim.each(Train.class, (train, at) -> sim.set(train, new Train(at.along() + 1))),
                        s -> s.writes(Train.class))
                .build());
        Entity train =
                server.open(game, "lobby").submit(tx -> tx.spawn(new Train(0))).join();
        Client ann = enter("ann");

        ann.simulator().corrupt(train, new Train(-1e6));
        updateUntil(ann, () -> !get(LOBBY + "/drift").isEmpty());

        assertThat(get(LOBBY + "/entities/" + train.id())
                        .at("/viewers/0/components/0")
                        .asText())
                .isEqualTo("Train");
        JsonNode report = get(LOBBY + "/drift").get(0);
        assertThat(report.get("player").asLong()).isEqualTo(ann.player().id());
        assertThat(report.get("component").asText() + "." + report.get("field").asText())
                .isEqualTo("Train.along");
        assertThat(report.get("onClient").asText()).startsWith("-");
        assertThat(awaitMeters().findValuesAsText("label")).anyMatch(label -> label.endsWith("roll"));
    }
}
