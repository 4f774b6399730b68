package dev.sameworld.testkit;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The objects that a part of the server holds, found by following references, and not by asking it. */
final class Census {
    private static final String ENGINE = "dev.sameworld.internal.";

    /** The packages that hold a server's state. The rest have declarations and values. */
    private static final Set<String> STATEFUL = Set.of("lobby", "room", "save", "simulation", "view", "world");

    private record Layout(String name, List<Field> references) {}

    private static final ClassValue<Layout> LAYOUTS = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            if (!type.getPackageName().startsWith(ENGINE) || type.isArray()) {
                return new Layout("", List.of());
            }
            List<Field> references = new ArrayList<>();
            for (Class<?> each = type; isStateful(each); each = each.getSuperclass()) {
                for (Field field : each.getDeclaredFields()) {
                    if (!field.getType().isPrimitive() && !Modifier.isStatic(field.getModifiers())) {
                        field.setAccessible(true);
                        references.add(field);
                    }
                }
            }
            return new Layout(type.getSimpleName(), references);
        }
    };

    private final IdentityHashMap<Object, Object> holders = new IdentityHashMap<>(128);
    private final List<Object> found = new ArrayList<>();
    private final Deque<Object> unopened = new ArrayDeque<>();

    /** Objects of the engine's classes with these names are counted, but not looked into. */
    Census(Object root, Set<String> closed) {
        holders.put(root, root);
        open(root);
        for (Object next; (next = unopened.poll()) != null; ) {
            if (!closed.contains(nameOf(next))) {
                open(next);
            }
        }
    }

    private static boolean isStateful(Class<?> type) {
        String name = type.getPackageName();
        return name.startsWith(ENGINE) && STATEFUL.contains(name.substring(ENGINE.length()));
    }

    /** Empty unless it is of one of the engine's own classes. */
    static String nameOf(Object object) {
        return LAYOUTS.get(object.getClass()).name();
    }

    private void open(Object holder) {
        List<Field> references = LAYOUTS.get(holder.getClass()).references();
        if (!references.isEmpty()) {
            references.forEach(field -> add(read(field, holder), holder));
        } else if (holder instanceof Object[] array) {
            Arrays.asList(array).forEach(item -> add(item, holder));
        } else if (holder instanceof Collection<?> items) {
            items.forEach(item -> add(item, holder));
        } else if (holder instanceof Map<?, ?> map) {
            map.forEach((key, value) -> {
                add(key, holder);
                add(value, holder);
            });
        } else if (holder instanceof Optional<?> optional) {
            add(optional.orElse(null), holder);
        }
    }

    private static @Nullable Object read(Field field, Object holder) {
        try {
            return field.get(holder);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("cannot read " + field, e);
        }
    }

    private void add(@Nullable Object object, Object holder) {
        if (object != null && holders.putIfAbsent(object, holder) == null) {
            found.add(object);
            unopened.add(object);
        }
    }

    /** Nearest to the root first. */
    List<Object> matching(Predicate<Object> test) {
        return found.stream().filter(test).toList();
    }

    List<Object> named(String name) {
        return matching(object -> nameOf(object).equals(name));
    }

    /** Such as "Directory > Room > Roster > Seat". */
    @SuppressWarnings("ReferenceEquality")
    String pathTo(Object object) {
        Object holder = holders.getOrDefault(object, object);
        String name =
                object.getClass().isHidden() ? "a lambda" : object.getClass().getSimpleName();
        return holder == object ? name : pathTo(holder) + " > " + name;
    }
}
