package dev.sameworld.examples.survival.server;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.sameworld.examples.survival.Actions.Eat;
import dev.sameworld.examples.survival.Actions.Interact;
import dev.sameworld.examples.survival.Actions.Walk;
import dev.sameworld.examples.survival.Climate.Season;
import dev.sameworld.examples.survival.Climate.Sky;
import dev.sameworld.examples.survival.Climate.Weather;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.Land.Species;
import dev.sameworld.examples.survival.Land.WeatherZone;
import dev.sameworld.examples.survival.People.Cause;
import dev.sameworld.examples.survival.People.Dead;
import dev.sameworld.examples.survival.People.Respawning;
import dev.sameworld.examples.survival.People.Vitals;
import dev.sameworld.examples.survival.People.Winded;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slf4j.LoggerFactory;

class LifeTest extends Clearing {
    private final ch.qos.logback.classic.Logger logger =
            (ch.qos.logback.classic.Logger) LoggerFactory.getLogger(Life.class);
    private final ListAppender<ILoggingEvent> log = new ListAppender<>();

    @BeforeEach
    void listen() {
        log.start();
        logger.addAppender(log);
    }

    @AfterEach
    void stopListening() {
        logger.detachAppender(log);
    }

    @ParameterizedTest
    @EnumSource
    void deathCostsHalfOfEachStackAndIsLoggedWithItsCause(Cause cause) {
        give(Map.of("wood", 5, "berries", 1, "axe", 1));
        set(new Vitals(
                5,
                cause == Cause.HUNGER ? 100 : 0,
                cause == Cause.THIRST ? 100 : 0,
                100,
                cause == Cause.COLD ? 33 : 37));
        if (cause == Cause.WOLF) {
            setTime(Season.SUMMER, 22);
            animal(Species.WOLF, 10, 0);
        }

        room.advanceUntil(() -> ann.replica().has(ann.avatar(), Dead.class));

        assertThat(anns(Dead.class).cause()).isEqualTo(cause);
        assertThat(items()).isEqualTo(Map.of("wood", 2, "axe", 1));
        assertThat(ann.replica().get(ann.avatar(), Respawning.class).lost()).isEqualTo(Map.of("wood", 3, "berries", 1));
        assertThat(log.list)
                .map(ILoggingEvent::getFormattedMessage)
                .singleElement()
                .asString()
                .startsWith("survival/test, tick ")
                .endsWith(ann.player() + " died of " + cause + " at (0.0, 0.0), and lost {berries=1, wood=3}");
    }

    @Test
    void deadStayPutAndThenStartAfreshByWater() {
        room.run(tx -> Life.harm(tx, ann.avatar(), 100, Cause.COLD));
        walk(new Walk(1, 0, false), 2);
        assertThat(anns(Position.class)).isEqualTo(new Position(0, 0));

        room.advanceUntil(() -> !room.world().has(ann.avatar(), Dead.class));

        assertThat(anns(Vitals.class).health()).isEqualTo(100);
        assertThat(anns(Position.class).distanceTo(new Position(-40, 0))).isCloseTo(5.5, within(1e-6));
        assertThat(log.list.get(1).getFormattedMessage()).contains("respawned at");
    }

    @Test
    void hungerAndThirstGrowUntilOneEatsAndDrinks() {
        give(Map.of("roast", 1, "wood", 1));
        room.advance(ofMinutes(2));
        assertThat(anns(Vitals.class).hunger()).isCloseTo(29, within(1f));
        assertThat(anns(Vitals.class).thirst()).isCloseTo(37, within(1f));

        act(new Eat("roast"));
        act(new Interact(pond(0, 5), "drink"));

        assertThat(anns(Vitals.class).hunger()).isLessThan(1);
        assertThat(anns(Vitals.class).thirst()).isCloseTo(12, within(1f));
        assertRefused(new Eat("roast"), "you need 1 more roast");
        assertRefused(new Eat("wood"), "you cannot eat that");
    }

    @Test
    void runningTiresUntilOneCanOnlyWalk() {
        assertThat(walk(new Walk(1, 0, true), 9).get(119).x()).isCloseTo(13, within(0.5));
        assertThat(room.world().has(ann.avatar(), Winded.class)).isTrue();

        List<Position> winded = walk(new Walk(1, 0, true), 1);
        assertThat(winded.get(59).x() - winded.get(0).x()).isCloseTo(4, within(0.2));
        walk(new Walk(0, 0, false), 4);
        assertThat(room.world().has(ann.avatar(), Winded.class)).isFalse();
    }

    @Test
    void winterChillsAndAFireWarms() {
        setTime(Season.WINTER, 0);
        room.advance(ofSeconds(30));
        assertThat(anns(Vitals.class).temperature()).isLessThan(35);
        assertThat(anns(Vitals.class).health()).isLessThan(100);

        fire(2, 0);
        room.advance(ofSeconds(90));
        assertThat(anns(Vitals.class).temperature()).isGreaterThan(36.5f);
    }

    @Test
    void rainZonesAndSheltersChangeHowWarmItFeels() {
        room.run(tx -> tx.setSingleton(new Weather(Sky.RAIN, 10)));
        shelter(20, 0);
        room.spawn(new Position(40, 0), new WeatherZone(10, -12));

        assertThat(Stream.of(0, 22, 45).map(x -> Warmth.felt(room.world(), new Position(x, 0))))
                .containsExactly(5.0, 18.0, -7.0);
    }

    @Test
    void restingInAShelterTradesFoodForHealth() {
        set(new Vitals(50, 50, 0, 0, 37));

        ann.await(ann.send(new Interact(shelter(2, 0), "rest")));

        assertThat(List.of(
                        anns(Vitals.class).health(),
                        anns(Vitals.class).hunger(),
                        anns(Vitals.class).stamina()))
                .zipSatisfy(
                        List.of(55f, 53f, 27f),
                        (stat, expected) -> assertThat(stat).isCloseTo(expected, within(2.1f)));
    }
}
