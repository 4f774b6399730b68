import dev.sameworld.Game;
import dev.sameworld.Range;

/** A simulated tram that goes one metre in each step, beside a bell that rings in each tick, even while it is paused. */
public class Tramway {
    record Tram(double metres) {}

    record Bell(int rings) {}

    record SetSpeed(@Range(min = 0, max = 10) int stepsPerTick) {}

    static final Game GAME = Game.named("tramway")
            .component(Tram.class)
            .singleton(new Bell(0))
            .onOpen(tx -> tx.spawn(new Tram(0)))
            .system("ring", tx -> tx.setSingleton(new Bell(tx.singleton(Bell.class).rings() + 1)))
            .simulated(
                    "roll",
                    sim -> sim.each(Tram.class, (entity, tram) -> sim.set(entity, new Tram(tram.metres() + 1))),
                    s -> s.writes(Tram.class))
            .command(SetSpeed.class, (tx, player, set) -> tx.setSpeed(set.stepsPerTick()))
            .build();
}
