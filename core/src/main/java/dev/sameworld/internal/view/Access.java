package dev.sameworld.internal.view;

import dev.sameworld.Audience;
import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.internal.game.ComponentDeclaration;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.Location;
import dev.sameworld.internal.game.Member;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who may see which of one entity's components, and from how far. It holds until the entity is reshaped. */
final class Access {
    /** Sets of components are shared, so none is changed once it is made. */
    static final BitSet NOTHING = new BitSet();

    static final Access GONE = new Access();

    private record Guard(ComponentType type, Audience audience) {}

    private final BitSet open = new BitSet();
    private final BitSet sent = new BitSet();
    private final List<ComponentType> exact = new ArrayList<>();
    private final List<Guard> guards = new ArrayList<>();
    private boolean anyOpenInGame;
    private @Nullable Object holder;
    private @Nullable Object avatarOf;
    private Player owner = Player.NONE;
    private final BitSet forOwner = new BitSet(0);
    private @Nullable String zone;
    private double sight = Double.NaN;

    private Access() {}

    static Access of(WorldState world, long id) {
        Components components = world.components();
        Access access = new Access();
        access.holder = world.read(id, components.holder);
        access.avatarOf = world.read(id, components.avatar);
        access.owner = world.ownership(id).player();
        access.zone = zone(world, id);
        access.sight = sight(world, id);
        Location location = components.location();
        ComponentType locating = location == null ? null : location.component();
        for (ComponentType type : components.replicated()) {
            if (world.read(id, type) != null) {
                if (!access.owner.equals(Player.NONE) && components.shownToOwner(type)) {
                    access.forOwner.set(type.index());
                    access.sent.set(type.index());
                }
                access.admit(
                        type, audienceOf(world, id, type == components.jumps && locating != null ? locating : type));
            }
        }
        access.anyOpenInGame |= access.isOpen(components.map.index())
                || access.isOpen(components.speed.index())
                || (id == Entity.WORLD.id() && access.isOpen(components.owner.index()));
        return access;
    }

    /** As {@link #zone()}. */
    static @Nullable String zone(WorldState world, long id) {
        return isLocated(world, id) ? world.zone(id) : (String) world.read(id, world.components().zone);
    }

    /** As {@link #sight()}: the longest that a component sets, or failing that the location's. */
    static double sight(WorldState world, long id) {
        Location location = world.components().location();
        if (location == null || !isLocated(world, id)) {
            return Double.POSITIVE_INFINITY;
        }
        double longest = Double.NaN;
        for (ComponentType type : world.components().replicated()) {
            boolean longer = Double.isNaN(longest) ? !Double.isNaN(type.sight()) : type.sight() > longest;
            if (longer && type != location.component() && world.read(id, type) != null) {
                longest = type.sight();
            }
        }
        return Double.isNaN(longest) ? location.component().sight() : longest;
    }

    private static boolean isLocated(WorldState world, long id) {
        Location location = world.components().location();
        return location != null && world.read(id, location.component()) != null;
    }

    /** True whenever {@link #visibleTo} would give something to a player who neither owns the entity nor is it. */
    static boolean mightShow(WorldState world, long id, Player player, Set<String> groups) {
        Object holder = world.read(id, world.components().holder);
        for (ComponentType type : world.components().replicated()) {
            if (inGame(type)
                    && world.read(id, type) != null
                    && admits(audienceOf(world, id, type), holder, player, groups)) {
                return true;
            }
        }
        return id == Entity.WORLD.id();
    }

    private static Audience audienceOf(WorldState world, long id, ComponentType type) {
        ComponentType timer = type.timer();
        ComponentType ruling = timer == null ? type : timer;
        Map<?, ?> overrides = (Map<?, ?>) world.read(id, world.components().audiences);
        Audience override = overrides == null ? null : (Audience) overrides.get(ruling.name());
        return override == null ? ruling.audience() : override;
    }

    private void admit(ComponentType type, Audience audience) {
        if (audience.everyone()) {
            sent.set(type.index());
            open.set(type.index());
            anyOpenInGame |= inGame(type);
        } else if (!audience.equals(Audience.NOBODY)) {
            sent.set(type.index());
            guards.add(new Guard(type, audience));
        }
        ComponentType exactForm = type.exact();
        if (exactForm != null && type.editable() && sent.get(type.index())) {
            // Whoever sees it may edit it, and an edit names the exact values that it replaces.
            sent.set(exactForm.index());
            open.set(exactForm.index(), audience.everyone());
            if (!audience.everyone()) {
                guards.add(new Guard(exactForm, audience));
            }
        } else if (exactForm != null && (holder != null || !owner.equals(Player.NONE)) && sent.get(type.index())) {
            sent.set(exactForm.index());
            exact.add(exactForm);
        }
    }

    private static boolean inGame(ComponentType type) {
        return type.role() != ComponentDeclaration.Role.ENGINE;
    }

    /** Whether the entity has this component, and anyone could see it. */
    boolean isSent(int component) {
        return sent.get(component);
    }

    boolean isOpen(int component) {
        return open.get(component);
    }

    boolean allOpen(BitSet components) {
        for (int index = components.nextSetBit(0); index >= 0; index = components.nextSetBit(index + 1)) {
            if (!open.get(index)) {
                return false;
            }
        }
        return true;
    }

    boolean isAvatarOf(Player player) {
        return player.equals(avatarOf);
    }

    boolean isOwnedBy(Player player) {
        return player.equals(owner);
    }

    /** Whether it names a player, so that few other entities will have an equal one. */
    boolean isPersonal() {
        return holder != null || avatarOf != null || !owner.equals(Player.NONE);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Access access && facts().equals(access.facts());
    }

    @Override
    public int hashCode() {
        return facts().hashCode();
    }

    private List<?> facts() {
        return Arrays.asList(open, sent, exact, guards, anyOpenInGame, holder, avatarOf, owner, forOwner, zone, sight);
    }

    boolean isAnAvatar() {
        return avatarOf != null;
    }

    boolean isExactFor(Player player) {
        return player.equals(holder) || isOwnedBy(player);
    }

    /** Null if the entity is in every zone. */
    @Nullable
    String zone() {
        return zone;
    }

    /** Infinite if it is seen throughout its zone, and NaN if only a player's range limits it. */
    double sight() {
        return sight;
    }

    /** The engine's components alone would give away that a hidden entity exists, so they come only with the game's. */
    BitSet visibleTo(Player player, Set<String> groups) {
        BitSet visible = open;
        boolean any = anyOpenInGame || isAvatarOf(player);
        if (isOwnedBy(player)) {
            visible = (BitSet) visible.clone();
            visible.or(forOwner);
            any = true;
        }
        for (Guard guard : guards) {
            if (admits(guard.audience(), holder, player, groups)) {
                visible = (BitSet) visible.clone();
                visible.set(guard.type().index());
                any |= inGame(guard.type());
            }
        }
        return !any ? NOTHING : exact.isEmpty() || !isExactFor(player) ? visible : withExactForms(visible);
    }

    private static boolean admits(Audience audience, @Nullable Object holder, Player player, Set<String> groups) {
        return audience.everyone()
                || (audience.holder() && player.equals(holder))
                || audience.players().contains(player)
                || (!groups.isEmpty() && !Collections.disjoint(audience.groups(), groups));
    }

    /** Whether the player is in the component's audience on this entity, which need not have it. */
    static boolean admits(WorldState world, long id, ComponentType type, Player player) {
        Components components = world.components();
        Set<String> groups =
                world.read(player.id(), components.member) instanceof Member member ? member.groups() : Set.of();
        return admits(audienceOf(world, id, type), world.read(id, components.holder), player, groups);
    }

    private BitSet withExactForms(BitSet visible) {
        BitSet all = (BitSet) visible.clone();
        exact.forEach(type -> all.set(type.index(), visible.get(type.source().index())));
        return all;
    }
}
