package dev.sameworld.testkit;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMember;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Follows hashed maps, or hashed sets, from where they are made to where they are iterated: through fields, parameters and results.
 * An operand is taken to come from its own line if that gives a map or set, and otherwise from any that its method has met.
 */
final class HashOrder {
    private static final Predicate<JavaAccess<?>> MAKES_MAP = Bytecode.matching(
            "java.util.(concurrent.Concurrent|Identity|Weak)?HashMap.(<init>|new\\w*HashMap)\\(.*",
            "java.util.Hashtable.<init>.*",
            "java.util.Map.(of|ofEntries|copyOf)\\(.*",
            "java.util.stream.Collectors.(groupingBy\\w*|to\\w*Map)\\((?!.*Supplier).*");

    private static final Predicate<JavaAccess<?>> MAKES_SET = Bytecode.matching(
            "java.util.HashSet.(<init>|newHashSet)\\(.*",
            "java.util.concurrent.ConcurrentHashMap.newKeySet\\(.*",
            "java.util.Set.(of|copyOf)\\(.*",
            "java.util.stream.Collectors.to\\w*Set\\(.*");

    private static final Predicate<JavaAccess<?>> ITERATES_MAP = Bytecode.matching(
            "java.util.(concurrent.Concurrent|Identity|Weak)?(Hash)?(Map|table)"
                    + ".(keySet|values|entrySet|keys|elements|forEach|replaceAll|toString)\\(.*",
            "java.util.LinkedHashMap.(<init>|putAll)\\(java.util.Map\\)");

    private static final Predicate<JavaAccess<?>> ITERATES_SET = Bytecode.matching(
            "java.(util.(Set|HashSet|Collection)|lang.Iterable)"
                    + ".(iterator|spliterator|stream|parallelStream|forEach|toArray|toString)\\(.*",
            "java.util.(\\w*List|\\w*Deque|\\w*Queue|LinkedHashSet).(<init>|copyOf|addAll)\\(java.util.Collection\\)");

    /** Its result is its operand, in the same order. */
    private static final Predicate<JavaAccess<?>> WRAPS =
            Bytecode.matching("java.util.Collections.(unmodifiable|synchronized|checked).*");

    private static final Predicate<JavaAccess<?>> SORTS = Bytecode.matching("java.util.stream.Stream.sorted\\(\\)");

    private final Class<?> kind;
    private final Predicate<JavaAccess<?>> makes;

    /** The fields that hold a hashed one, and the methods that have met one, each with where it was made. */
    private final Map<JavaMember, JavaAccess<?>> holders = new HashMap<>();

    private HashOrder(Class<?> kind, Predicate<JavaAccess<?>> makes) {
        this.kind = kind;
        this.makes = makes;
    }

    static Stream<String> faults(Collection<JavaClass> classes) {
        List<JavaAccess<?>> accesses = Bytecode.accesses(classes)
                .sorted(Comparator.comparing(JavaAccess::getDescription))
                .toList();
        return Stream.concat(
                new HashOrder(Map.class, MAKES_MAP).find(accesses, ITERATES_MAP),
                new HashOrder(Set.class, MAKES_SET).find(accesses, ITERATES_SET));
    }

    private Stream<String> find(List<JavaAccess<?>> accesses, Predicate<JavaAccess<?>> iterates) {
        for (int known = -1; known < holders.size(); ) {
            known = holders.size();
            accesses.forEach(this::follow);
        }
        return accesses.stream()
                .filter(iterates)
                .filter(access -> Bytecode.beside(access).noneMatch(SORTS))
                .flatMap(access -> hashedOperand(access).stream()
                        .map(made -> access.getDescription() + ", which may be in the order of the "
                                + made.getTargetOwner().getSimpleName()
                                + (Bytecode.constructs(made) ? "" : "." + made.getName()) + " at "
                                + made.getSourceCodeLocation()));
    }

    private void follow(JavaAccess<?> access) {
        hashedResult(access).ifPresent(made -> holders.putIfAbsent(access.getOrigin(), made));
        Bytecode.member(access)
                .filter(target -> target instanceof JavaField field
                        ? Bytecode.assigns(access) && mayHold(field.getRawType())
                        : !target.getOwner().getName().startsWith("java.")
                                && Bytecode.parameters(access).stream().anyMatch(this::mayHold))
                .ifPresent(target -> hashedOperand(access).ifPresent(made -> holders.putIfAbsent(target, made)));
    }

    private boolean mayHold(JavaClass type) {
        return type.isAssignableTo(kind) || (type.isInterface() && type.isAssignableFrom(kind));
    }

    private boolean gives(JavaAccess<?> access, Predicate<JavaClass> type) {
        return Bytecode.result(access)
                .filter(result -> type.test(result.toErasure()))
                .isPresent();
    }

    private Optional<JavaAccess<?>> hashedResult(JavaAccess<?> access) {
        if (makes.test(access)) {
            return Optional.of(access);
        }
        return gives(access, this::mayHold) ? Bytecode.member(access).map(holders::get) : Optional.empty();
    }

    private Optional<JavaAccess<?>> hashedOperand(JavaAccess<?> access) {
        // Where any collection would do, a list on the line is as likely to be the operand as a set.
        Class<?> wanted =
                kind == Set.class && !access.getTargetOwner().isAssignableTo(Set.class) && !Bytecode.assigns(access)
                        ? Collection.class
                        : kind;
        List<JavaAccess<?>> sources = Bytecode.beside(access)
                .filter(other -> makes.test(other)
                        || (!WRAPS.test(other) && gives(other, type -> mayHold(type) || type.isAssignableTo(wanted))))
                .toList();
        return sources.isEmpty()
                ? Optional.ofNullable(holders.get(access.getOrigin()))
                : sources.stream()
                        .flatMap(source -> hashedResult(source).stream())
                        .findFirst();
    }
}
