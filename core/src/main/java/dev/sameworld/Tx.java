package dev.sameworld;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/**
 * How a rule reads and writes its room. If the rule returns, all that it did takes effect; if it throws, none does,
 * events and kicks included. A Tx is good only on the room's thread and until its rule ends.
 *
 * <p>A write of NaN, infinity, null or anything outside its declared limits throws, naming the field.
 */
public interface Tx extends World {
    /** The time that this run of the rule stands for: one tick, or a system's interval. */
    double seconds();

    /** The room's randomness, which players cannot predict. A draw that is rolled back comes again only in the same tick. */
    Random random();

    /**
     * Whether this is a client's guess at what the server will do. A guess reads only what its player sees, and changes only the
     * world: it emits nothing, and has no other effect. It cannot use randomness, a room object or what the room knows of players.
     */
    boolean predicting();

    /**
     * The world as the player saw it when they acted, to read during this rule. {@linkplain ComponentOptions#rewindable Rewindable}
     * components are as their client drew them, no longer ago than {@link GameBuilder#maxRewind}. All else is as it is now: the
     * player's own avatar, other components, and which entities exist. An entity that is newer than what they saw lacks its rewindable components.
     */
    World seenBy(Player player);

    /** Whether the entity exists, has the component, and is near enough and open enough for the player to be sent it. */
    boolean sees(Player player, Entity entity, Class<?> type);

    /** Refuses with this reason unless the condition holds. */
    default void require(boolean condition, String reason) {
        if (!condition) {
            throw new Refusal(reason);
        }
    }

    /** Returns the target's component if the player {@link #sees} it. The refusal does not tell what is hidden from what is gone. */
    default <T> T requireVisible(Player player, Entity target, Class<T> type) {
        require(sees(player, target, type), "the target is not in sight");
        return get(target, type);
    }

    /** Refuses unless both entities have a location, in one zone and no further apart than this. */
    void requireInReach(Entity actor, Entity target, double reach);

    /** Refuses unless the actor has a location, in the place's zone and no further from it than this. */
    void requireInReach(Entity actor, Place target, double reach);

    /** Refuses while the entity's timer of this type is running, and otherwise starts it. A later refusal takes that back. */
    default void requireCooldown(Entity entity, Object timer, Duration length) {
        require(remaining(entity, timer.getClass()).orElse(Duration.ZERO).isZero(), "it is too soon to do that again");
        schedule(entity, timer, length);
    }

    /**
     * Refuses unless the room's content package has this tile: a folder {@code tiles/NAME}, or a file {@code tiles/NAME.EXT}. A
     * client's guess always passes.
     */
    void requireActiveTile(String name);

    /** The room's content package. It is in memory, so reading it never blocks. */
    Content content();

    /**
     * Moves the room to another package or version, once this commits and that has loaded. The rule runs in the transaction that
     * pins it, so throwing there keeps the old one. If the package is missing, the rule's outcome is a failure.
     */
    void pinContent(String name, String version, BiConsumer<Tx, Outcome<Content>> then);

    /** Adds an entity with these components, under an id that the room has never used. */
    Entity spawn(Object... components);

    /** Spawns an entity that belongs to the player, is always in their view, and is where they look from. */
    Entity spawnAvatar(Player player, Object... components);

    /** Removes the entity and its timers. Does nothing if it is gone already. */
    void despawn(Entity entity);

    /** Adds or replaces a component. */
    void set(Entity entity, Object component);

    /** Replaces a component that the entity has, and returns the new value. */
    <T> T update(Entity entity, Class<T> type, UnaryOperator<T> change);

    /** Removes a component, if the entity has it. */
    void remove(Entity entity, Class<?> type);

    /** Replaces the singleton of the value's class. */
    void setSingleton(Object value);

    /** Sets everyone's {@link #speed}, from 0 to 100. All other rules go on while the simulation is paused. */
    void setSpeed(int stepsPerTick);

    /** As with {@link #cell}, its chunk must be loaded. */
    void setCell(String grid, int x, int y, int z, int value);

    /** Sets the components, and has clients jump to them rather than glide. */
    void teleport(Entity entity, Object... components);

    /** Only players whose viewpoint is in an entity's zone see it. One with no location and no zone is in all. */
    void setZone(Entity entity, String zone);

    /**
     * Makes the entity belong to a player, or to {@link Player#NONE}. What a player holds goes when they leave.
     * An avatar that is handed on is an avatar no longer.
     */
    void setHolder(Entity entity, Player player);

    /** Hands the entity over. Writes of its last owner that are still on their way are dropped. */
    void setOwner(Entity entity, Owner owner);

    /** Overrides the type's audience for this entity. */
    void setAudience(Entity entity, Class<?> type, Audience audience);

    /** Starts a timer on the entity, in place of any of the same type. It fires on the first tick after the delay. */
    void schedule(Entity entity, Object timer, Duration delay);

    /** Stops a timer, if it is running. */
    void cancel(Entity entity, Class<?> timer);

    /** The players in the room, in the order in which they came. Those who dropped and may yet return are among them. */
    List<Player> players();

    /** Those who watch the room, in the order in which they came. */
    List<Player> spectators();

    /** False for a player who has dropped, or is not in the room. */
    boolean connected(Player player);

    /** What the server's {@link Authenticator} said, or {@code guest:} and a hash of the credential. */
    String identity(Player player);

    /** Where the player looks from. */
    Viewpoint viewpoint(Player player);

    /** Changes where the player looks from, and so what they are sent. */
    void setViewpoint(Player player, Viewpoint viewpoint);

    /** The {@linkplain Audience#ofGroups groups} that the player is in. */
    Set<String> groups(Player player);

    /** Puts the player in these groups, and takes them out of all others. */
    void setGroups(Player player, Set<String> groups);

    /** Sends an event to everyone who is connected. */
    void emit(Object event);

    /** Sends an event to one player, if they are connected. */
    void emitTo(Player player, Object event);

    /** Sends an event to those who see the entity or, if this tick despawns it, saw it last. */
    void emitAt(Entity entity, Object event);

    /** Sends a command to a player's client. Its answer, refusal or timeout comes back in a later transaction. */
    <R> void call(Player player, Request<R> request, Duration timeout, BiConsumer<Tx, Outcome<R>> then);

    /** Runs slow work off the room's thread once this commits. What it returns or throws comes back in a later one. */
    <T> void async(Callable<T> work, BiConsumer<Tx, Outcome<T>> then);

    /** Runs on the room's thread, only if this commits. Effects on anything outside the world belong here. */
    void afterCommit(Runnable effect);

    /** Runs only if this rule refuses or throws, latest first. It is for undoing what the rule did to a {@link #roomObject}. */
    void onRollback(Runnable undo);

    /** The name of the room that this rule runs in. */
    String room();

    /** The room's own object of this class, as declared with {@link GameBuilder#roomObject}. It does not roll back by itself. */
    <T> T roomObject(Class<T> type);

    /** Makes the player leave, and tells them why. */
    void kick(Player player, String reason);

    /**
     * Sends the player to another room of this game, which is made if need be, and their client follows. The entities leave
     * this world at once. They arrive there exactly once, under new ids, or come back here if that room refuses. Until
     * then the player is not among {@link #players}, and their commands are refused.
     */
    void travel(Player player, String room, Entity... carried);

    /** A locked room admits nobody new. Players who dropped can still return, but not those who left. */
    void setLocked(boolean locked);

    /** Overrides the game's capacity for this room. Nobody who is in it is put out. */
    void setCapacity(int players, int spectators);

    /** Sets an entry of {@link RoomHandle#metadata}, which any client may list and match by unless the room is private. */
    void setMetadata(String key, String value);

    /** Sends what is waiting to be sent, tells everyone why, and closes the room. */
    void endRoom(String reason);
}
