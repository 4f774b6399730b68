package dev.sameworld.server.internal.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sameworld.Audience;
import dev.sameworld.ComponentOptions;
import dev.sameworld.Owner.WhenGone;
import dev.sameworld.internal.form.ExactForms;
import dev.sameworld.internal.form.Form;
import dev.sameworld.internal.game.ComponentDeclaration.Role;
import dev.sameworld.internal.game.Declarations;
import dev.sameworld.internal.game.Location;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.server.internal.json.Members;
import dev.sameworld.server.internal.json.Scalars;
import dev.sameworld.server.internal.json.TypeReader;
import dev.sameworld.server.internal.json.ValueJson;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a schema file's components, singletons and timers. */
final class ComponentReader {
    static final Map<Role, String> SECTIONS =
            Map.of(Role.PLAIN, "components", Role.SINGLETON, "singletons", Role.TIMER, "timers");
    static final List<Map.Entry<String, WhenGone>> POLICIES = List.of(
            Map.entry("park", WhenGone.PARK),
            Map.entry("remove", WhenGone.REMOVE),
            Map.entry("toServer", WhenGone.TO_SERVER),
            Map.entry("toHost", WhenGone.TO_HOST));
    private static final List<Map.Entry<String, Audience>> AUDIENCES = List.of(
            Map.entry("everyone", Audience.EVERYONE),
            Map.entry("holder", Audience.HOLDER),
            Map.entry("nobody", Audience.NOBODY));

    private final Declarations declared;
    private final TypeReader types;

    /** For each name, present or former, the place that has it. */
    private final Map<String, String> places = new HashMap<>();

    private @Nullable String location;
    private @Nullable String firstDistance;

    ComponentReader(Declarations declared, TypeReader types) {
        this.declared = declared;
        this.types = types;
    }

    void readAll(Members file) {
        for (Role role : List.of(Role.PLAIN, Role.SINGLETON, Role.TIMER)) {
            Declaration.each(file, SECTIONS.getOrDefault(role, ""), (name, json) -> read(role, name, json));
        }
        if (firstDistance != null && location == null) {
            throw new FieldError("needs a location; give one component \"location\": true").in(firstDistance);
        }
    }

    private void read(Role role, String name, Members json) {
        String place = "." + SECTIONS.get(role) + "." + name;
        ValueType type = ValueType.classless(name, Declaration.record(json, types), TypeReader.formerly(json));
        claim(name, place);
        type.formerly().forEach(former -> claim(former, place + ".formerly"));
        declared.component(type, role, options -> {
            sending(json, options);
            if (role == Role.SINGLETON) {
                declared.rules.singletons.put(type, initial(json, type));
                return;
            }
            sight(json, options, place);
            if (role == Role.TIMER) {
                json.ifTrue("runsWhileClosed", options::runsWhileClosed);
            } else {
                json.ifPresent("location", fields -> locate(type, fields, options));
                rights(json, options);
            }
        });
    }

    private void claim(String name, String place) {
        String earlier = places.putIfAbsent(name, place);
        if (earlier != null) {
            throw new FieldError("uses the name " + name + ", as " + earlier + " does; change either");
        }
    }

    private static void sending(Members json, ComponentOptions options) {
        json.optional("audience", Scalars.oneOf(AUDIENCES)).ifPresent(options::audience);
        json.ifPresent("sendRate", rate -> options.sendRate(Scalars.toDouble(rate)));
        json.ifTrue("smoothed", options::smoothed);
        json.ifTrue("temporary", options::temporary);
        json.ifTrue("editable", options::editable);
        json.ifTrue("writtenByOwner", options::writtenByOwner);
    }

    private static Object initial(Members json, ValueType type) {
        Form exact = ExactForms.saved(type.form());
        Object wire = json.optional("initial", value -> ValueJson.readWithDefaults(exact.type(), value))
                .orElse(exact.type().defaultValue());
        try {
            return type.form().freeze(exact.mapper(exact.type()).fromWire(wire));
        } catch (FieldError e) {
            throw e.inField("initial");
        }
    }

    private void sight(Members json, ComponentOptions options, String place) {
        boolean everywhere = json.flag("visibleEverywhere");
        if (everywhere) {
            options.visibleEverywhere();
        }
        json.ifPresent("visibleWithin", distance -> {
            if (everywhere) {
                throw new FieldError("contradicts \"visibleEverywhere\"; keep one of them");
            }
            options.visibleWithin(Scalars.toDouble(distance));
            firstDistance = firstDistance == null ? place + ".visibleWithin" : firstDistance;
        });
    }

    private void locate(ValueType type, JsonNode json, ComponentOptions options) {
        if (!json.isBoolean() && !json.isArray()) {
            throw Members.mismatch(json, "true, or an array of two or three fields");
        } else if (json.isBoolean() && !json.booleanValue()) {
            return;
        } else if (location != null) {
            throw new FieldError("is a second location, after " + location + "; a game has one");
        }
        List<String> fields = json.isArray() ? Scalars.toNames(json) : List.of();
        Location.coordinates(type, fields);
        options.location(fields.toArray(new String[0]));
        location = type.name();
    }

    private void rights(Members json, ComponentOptions options) {
        json.ifPresent("spawnable", most -> options.spawnable(Scalars.toCount(most)));
        json.ifPresent("spawnableByHost", most -> {
            requireHost();
            options.spawnableByHost(Scalars.toCount(most));
        });
        json.ifTrue("givable", options::givable);
        json.ifTrue("takeable", options::takeable);
        json.ifPresent("whenOwnerLeaves", name -> {
            WhenGone policy = Scalars.oneOf(POLICIES).apply(name);
            if (policy == WhenGone.TO_HOST) {
                requireHost();
            }
            options.whenOwnerLeaves(policy);
        });
    }

    private void requireHost() {
        if (!declared.settings.hosted) {
            throw SchemaReader.needsHost();
        }
    }
}
