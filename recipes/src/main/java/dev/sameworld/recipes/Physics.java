package dev.sameworld.recipes;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.Box2D;
import com.badlogic.gdx.physics.box2d.ChainShape;
import com.badlogic.gdx.physics.box2d.CircleShape;
import com.badlogic.gdx.utils.GdxNativesLoader;
import dev.sameworld.Diff;
import dev.sameworld.Entity;
import dev.sameworld.Tx;
import dev.sameworld.World;
import dev.sameworld.recipes.Rink.Motion;
import dev.sameworld.recipes.Rink.Pose;
import dev.sameworld.recipes.Rink.Puck;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One room's Box2D world. The components are the truth: a spawn, a push and a load all reach the bodies as a diff. */
final class Physics implements AutoCloseable {
    private static final float DENSITY = 1;
    private static final float DAMPING = 1;
    private static final float BOUNCE = 0.8f;
    private static final int VELOCITY_ITERATIONS = 8;
    private static final int POSITION_ITERATIONS = 3;

    static {
        GdxNativesLoader.load();
        Box2D.init();
    }

    private final World world;
    private final com.badlogic.gdx.physics.box2d.World space;
    private final Map<Entity, Body> bodies = new TreeMap<>();

    Physics(World world) {
        this.world = world;
        this.space = new com.badlogic.gdx.physics.box2d.World(new Vector2(0, 0), true);
        float edge = Rink.HALF_WIDTH;
        ChainShape walls = new ChainShape();
        walls.createLoop(new float[] {-edge, -edge, edge, -edge, edge, edge, -edge, edge});
        space.createBody(new BodyDef()).createFixture(walls, 0);
        walls.dispose();
    }

    /** Box2D has moved on even if a write then fails, so a rollback puts the bodies back. */
    void step(Tx tx) {
        tx.onRollback(() -> List.copyOf(bodies.keySet()).forEach(this::align));
        space.step((float) tx.seconds(), VELOCITY_ITERATIONS, POSITION_ITERATIONS);
        bodies.forEach((entity, body) -> {
            Motion motion = motionOf(body);
            if (motion != null) {
                tx.set(entity, poseOf(body));
                tx.set(entity, motion);
            } else if (tx.has(entity, Motion.class)) {
                tx.set(entity, poseOf(body));
                tx.remove(entity, Motion.class);
            }
        });
    }

    void follow(Diff diff) {
        diff.each(Puck.class, (entity, before, after) -> destroy(entity));
        Set<Entity> changed = new TreeSet<>();
        for (Class<?> type : List.of(Puck.class, Pose.class, Motion.class)) {
            diff.each(type, (entity, before, after) -> changed.add(entity));
        }
        changed.forEach(this::align);
    }

    /** Touches only what differs, as a step's own writes come back in its diff. */
    private void align(Entity entity) {
        if (!world.has(entity, Puck.class) || !world.has(entity, Pose.class)) {
            destroy(entity);
            return;
        }
        Body body = bodies.computeIfAbsent(entity, this::create);
        Pose pose = world.get(entity, Pose.class);
        Motion motion = world.find(entity, Motion.class).orElse(null);
        if (!pose.equals(poseOf(body))) {
            body.setTransform(pose.x(), pose.y(), pose.angle());
        }
        if (!Objects.equals(motion, motionOf(body))) {
            body.setAwake(motion != null);
            if (motion != null) {
                body.setLinearVelocity(motion.vx(), motion.vy());
                body.setAngularVelocity(motion.spin());
            }
        }
    }

    private Body create(Entity entity) {
        BodyDef definition = new BodyDef();
        definition.type = BodyDef.BodyType.DynamicBody;
        definition.linearDamping = DAMPING;
        definition.angularDamping = DAMPING;
        Body body = space.createBody(definition);
        CircleShape circle = new CircleShape();
        circle.setRadius(world.get(entity, Puck.class).radius());
        body.createFixture(circle, DENSITY).setRestitution(BOUNCE);
        circle.dispose();
        return body;
    }

    private void destroy(Entity entity) {
        Body body = bodies.remove(entity);
        if (body != null) {
            space.destroyBody(body);
        }
    }

    /** To read. A rule changes a body by writing its components. */
    Body body(Entity entity) {
        return Objects.requireNonNull(bodies.get(entity), "only a Puck with a Pose has a body");
    }

    Set<Entity> entities() {
        return Set.copyOf(bodies.keySet());
    }

    static Pose poseOf(Body body) {
        return new Pose(body.getPosition().x, body.getPosition().y, body.getAngle());
    }

    static @Nullable Motion motionOf(Body body) {
        Vector2 velocity = body.getLinearVelocity();
        return body.isAwake() ? new Motion(velocity.x, velocity.y, body.getAngularVelocity()) : null;
    }

    /** Frees the bodies with their world, which the garbage collector never would. */
    @Override
    public void close() {
        bodies.clear();
        space.dispose();
    }
}
