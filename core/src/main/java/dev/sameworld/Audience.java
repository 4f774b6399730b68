package dev.sameworld;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

/** Who may see a component of an entity that is in their sight. Nobody else's socket ever carries it. */
public record Audience(boolean everyone, boolean holder, Set<Player> players, Set<String> groups) {
    public static final Audience EVERYONE = new Audience(true, false, Set.of(), Set.of());

    /** The player to whom the entity belongs. */
    public static final Audience HOLDER = new Audience(false, true, Set.of(), Set.of());

    public static final Audience NOBODY = new Audience(false, false, Set.of(), Set.of());

    public Audience {
        players = Collections.unmodifiableSet(new TreeSet<>(players));
        groups = Collections.unmodifiableSet(new TreeSet<>(groups));
    }

    public static Audience ofPlayers(Player... players) {
        return new Audience(false, false, new HashSet<>(Arrays.asList(players)), Set.of());
    }

    /** Players are put in groups with {@link Tx#setGroups}. */
    public static Audience ofGroups(String... groups) {
        return new Audience(false, false, Set.of(), new HashSet<>(Arrays.asList(groups)));
    }

    /** Everyone who is in either. */
    public Audience plus(Audience other) {
        Set<Player> allPlayers = new HashSet<>(players);
        allPlayers.addAll(other.players);
        Set<String> allGroups = new HashSet<>(groups);
        allGroups.addAll(other.groups);
        return new Audience(everyone || other.everyone, holder || other.holder, allPlayers, allGroups);
    }
}
