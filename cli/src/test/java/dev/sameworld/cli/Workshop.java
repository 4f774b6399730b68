package dev.sameworld.cli;

import dev.sameworld.Angle;
import dev.sameworld.Bytes;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Player;
import dev.sameworld.Range;
import dev.sameworld.Refusal;
import dev.sameworld.Request;
import dev.sameworld.Step;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;

/** A game with one of everything that connect can print or send. */
final class Workshop {
    enum Metal {
        TIN,
        GOLD
    }

    record Name(String text) {}

    record Burning() {}

    record Weather(boolean raining) {}

    record Rename(String text) {}

    record Ignite() {}

    record Douse() {}

    record Drop() implements Request<Entity> {}

    record Scrap(Entity entity) {}

    record Say(String text) {}

    record Reach() {}

    record TooFar(float metres) {}

    record Quit() {}

    record Hang() {}

    record Lever(@Range(min = 0, max = 3) int notch) {}

    record Numbers(
            float exact,
            double wide,
            @Step(0.35) float stepped,
            @Range(min = 0, max = 0.35) float bounded,
            @Angle(steps = 360, degrees = true) float angle,
            long big)
            implements Request<Numbers> {}

    record Parts(
            Metal metal,
            Bytes bytes,
            Player player,
            Optional<String> note,
            List<Name> names,
            Set<Integer> sizes,
            Map<String, Boolean> flags,
            Map<Integer, Metal> slots)
            implements Request<Parts> {}

    /** The room hangs in {@link Hang} until this is released. */
    final Semaphore gate = new Semaphore(0);

    final Game game = Game.named("workshop")
            .capacity(8, 1)
            .singleton(new Weather(true))
            .component(Name.class)
            .component(Burning.class)
            .component(Lever.class)
            .event(Say.class)
            .refusal(TooFar.class)
            .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Name("new")))
            .input(Lever.class, (tx, player, lever) -> tx.set(tx.avatar(player), lever))
            .command(Rename.class, (tx, player, rename) -> tx.set(tx.avatar(player), new Name(rename.text())))
            .command(Ignite.class, (tx, player, ignite) -> tx.set(tx.avatar(player), new Burning()))
            .command(Douse.class, (tx, player, douse) -> tx.remove(tx.avatar(player), Burning.class))
            .request(Drop.class, Entity.class, (tx, player, drop) -> tx.spawn(new Name("nail")))
            .command(Scrap.class, (tx, player, scrap) -> tx.despawn(scrap.entity()))
            .command(Say.class, (tx, player, say) -> tx.emit(say))
            .command(Reach.class, (tx, player, reach) -> {
                throw new Refusal("too far", new TooFar(0.35f));
            })
            .command(Quit.class, (tx, player, quit) -> tx.kick(player, "you asked for it"))
            .command(Hang.class, (tx, player, hang) -> gate.acquireUninterruptibly())
            .request(Numbers.class, Numbers.class, (tx, player, numbers) -> numbers)
            .request(Parts.class, Parts.class, (tx, player, parts) -> parts)
            .build();
}
