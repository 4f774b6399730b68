package dev.sameworld.internal.view;

import dev.sameworld.Entity;
import dev.sameworld.Place;
import dev.sameworld.Player;
import dev.sameworld.Viewpoint;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Member;
import dev.sameworld.internal.type.Baseline;
import dev.sameworld.internal.world.WorldState;
import java.util.BitSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where one player looks from, and what is in sight from there. It outlasts a connection, as what it followed may be gone. */
public final class Eye {
    /** An entity leaves at this much further than it came, so one that hovers at the edge does not flicker. */
    static final double HYSTERESIS = 1.1;

    private final WorldState world;
    private final Player player;
    private @Nullable Place place;
    private String zone = "";
    private double range = Double.POSITIVE_INFINITY;
    private Set<String> groups = Set.of();
    private boolean hosts;

    public Eye(WorldState world, Player player) {
        this.world = world;
        this.player = player;
    }

    /** Follows the rules' latest word. Returns whether a search by distance might not find all that this brings in sight. */
    boolean follow() {
        String oldZone = zone;
        double oldRange = range;
        Set<String> oldGroups = groups;
        boolean hosted = hosts;
        hosts = world.host().equals(player);
        Member member = (Member) world.read(player.id(), world.components().member);
        groups = member == null ? Set.of() : member.groups();
        if (member != null) {
            range = member.viewpoint().range();
            moveTo(member.viewpoint());
        }
        return !zone.equals(oldZone)
                || Double.isInfinite(range) != Double.isInfinite(oldRange)
                || !Objects.equals(groups, oldGroups)
                || hosts != hosted;
    }

    private void moveTo(Viewpoint viewpoint) {
        Entity followed = viewpoint.followed().equals(Entity.NONE) ? avatar() : viewpoint.followed();
        if (viewpoint.fixedPlace().isPresent()) {
            place = viewpoint.fixedPlace().get();
            zone = place.zone();
        } else if (world.exists(followed.id())) {
            place = world.place(followed.id());
            zone = world.zone(followed.id());
        }
    }

    Player player() {
        return player;
    }

    Entity avatar() {
        return world.avatar(player);
    }

    @Nullable
    Place place() {
        return place;
    }

    double range() {
        return range;
    }

    /** Answers in the middle of a rule. All else here is asked only just after a publishing. */
    public BitSet seesNow(Entity entity, boolean seenAlready) {
        Eye now = new Eye(world, player);
        now.place = place;
        now.zone = zone;
        now.follow();
        return now.sees(new Published(entity.id(), Access.of(world, entity.id()), new Baseline[0]), seenAlready);
    }

    /** Whether the player would be sent this component of an entity in their sight, if it had one. */
    public boolean wouldSee(long id, ComponentType type) {
        return Access.admits(world, id, type, player);
    }

    /** The components of the entity that the player should have now. */
    BitSet sees(Published entity, boolean seenAlready) {
        return needs(entity) || inSight(entity, seenAlready) ? entity.access.visibleTo(player, groups) : Access.NOTHING;
    }

    /** What the player's client runs rules on. The host's handlers also read the avatars of those who send to it. */
    boolean needs(Published entity) {
        return entity.access.isOwnedBy(player) || (hosts && entity.access.isAnAvatar());
    }

    /** The same, for an entity that need not be watched. */
    boolean needs(long id) {
        return world.ownership(id).player().equals(player)
                || (hosts && world.read(id, world.components().avatar) != null);
    }

    /** False if nothing of an entity that no view has is in sight. It is for ruling out, and grants nothing. */
    boolean mightSee(long id) {
        return inSight(Access.zone(world, id), Access.sight(world, id), world.place(id), false)
                && Access.mightShow(world, id, player, groups);
    }

    boolean inSight(Published entity, boolean seenAlready) {
        Access access = entity.access;
        return access.isAvatarOf(player) || inSight(access.zone(), access.sight(), placeOf(entity), seenAlready);
    }

    private boolean inSight(@Nullable String where, double sight, @Nullable Place at, boolean seenAlready) {
        if (where != null && !where.equals(zone)) {
            return false;
        }
        double limit = Double.isNaN(sight) ? range : Math.min(sight, range);
        if (Double.isInfinite(sight) || Double.isInfinite(limit)) {
            return true;
        }
        return place != null && at != null && place.distanceTo(at) <= (seenAlready ? limit * HYSTERESIS : limit);
    }

    /** 0 for what has no place, and for the player's own avatar. */
    double distanceTo(Published entity) {
        Place at = place == null || entity.access.isAvatarOf(player) ? null : placeOf(entity);
        return place == null || at == null ? 0 : place.distanceTo(at);
    }

    private @Nullable Place placeOf(Published entity) {
        return entity.gone() ? null : world.place(entity.id);
    }
}
