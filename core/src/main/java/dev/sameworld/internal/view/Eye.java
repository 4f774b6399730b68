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

    /** Follows the rules' latest word. Returns whether anything but the place has changed. */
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
        return !zone.equals(oldZone) || range != oldRange || !groups.equals(oldGroups) || hosts != hosted;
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

    /** Answers from the world as a rule has it, where all else here goes by what was last published. */
    public BitSet seesNow(Entity entity, boolean seenAlready) {
        Eye now = new Eye(world, player);
        now.place = place;
        now.zone = zone;
        now.follow();
        Published fresh = new Published(entity.id(), new Baseline[0]);
        fresh.access = Access.of(world, entity.id());
        fresh.place = world.place(entity.id());
        return now.sees(fresh, seenAlready);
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

    boolean inSight(Published entity, boolean seenAlready) {
        if (entity.access.isAvatarOf(player)) {
            return true;
        }
        String where = entity.access.zone();
        if (where != null && !where.equals(zone)) {
            return false;
        }
        double sight = entity.access.sight();
        double limit = Double.isNaN(sight) ? range : Math.min(sight, range);
        if (Double.isInfinite(sight) || Double.isInfinite(limit)) {
            return true;
        }
        return place != null && distanceTo(entity) <= (seenAlready ? limit * HYSTERESIS : limit);
    }

    /** 0 for what has no place, and for the player's own avatar. */
    double distanceTo(Published entity) {
        return place == null || entity.place == null || entity.access.isAvatarOf(player)
                ? 0
                : place.distanceTo(entity.place);
    }
}
