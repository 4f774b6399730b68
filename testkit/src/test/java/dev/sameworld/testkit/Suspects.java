package dev.sameworld.testkit;

import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Code for the rules to read. Each line that must be reported ends in its rule's name, and no other may be. */
@SuppressWarnings({"JavaUtilDate", "JavaTimeDefaultTimeZone", "EnumOrdinal", "NonFinalStaticField", "UnnecessaryLambda"
})
final class Suspects {
    enum Colour {
        RED,
        GREEN
    }

    record Plain(int number, String name, List<Long> more) {}

    record Painted(List<Colour> coats) {}

    record Wrapped(Painted inside) {}

    record Tagged(Set<String> tags, Map<String, Integer> stock) {}

    private Suspects() {}

    static void use(Object... values) {}

    static void clocks() {
        use(System.nanoTime()); // NO_CLOCKS
        use(System.currentTimeMillis()); // NO_CLOCKS
        use((LongSupplier) System::nanoTime); // NO_CLOCKS
        use(Instant.now()); // NO_CLOCKS
        use((Supplier<?>) () -> LocalDate.now()); // NO_CLOCKS
        use(Clock.systemUTC()); // NO_CLOCKS
        use(new Date()); // NO_CLOCKS
        use(new Date(5), Instant.ofEpochSecond(5), Duration.ofSeconds(1).toMillis());
    }

    static void randomness(List<Integer> cards, Random seeded) {
        use(new Random()); // NO_UNSEEDED_RANDOMNESS
        use((Supplier<Random>) Random::new); // NO_UNSEEDED_RANDOMNESS
        use(new SplittableRandom()); // NO_UNSEEDED_RANDOMNESS
        use(Math.random()); // NO_UNSEEDED_RANDOMNESS
        use(StrictMath.random()); // NO_UNSEEDED_RANDOMNESS
        use(ThreadLocalRandom.current()); // NO_UNSEEDED_RANDOMNESS
        use(new SecureRandom()); // NO_UNSEEDED_RANDOMNESS
        use(RandomGenerator.getDefault()); // NO_UNSEEDED_RANDOMNESS
        use(UUID.randomUUID()); // NO_UNSEEDED_RANDOMNESS
        Collections.shuffle(cards); // NO_UNSEEDED_RANDOMNESS
        Collections.shuffle(cards, seeded);
        use(new Random(7).nextInt(6), new SplittableRandom(7), seeded.nextDouble());
    }

    static void inexactMath(double x) {
        use(Math.sin(x)); // NO_INEXACT_MATH
        use(Math.cos(x)); // NO_INEXACT_MATH
        use(Math.tan(x)); // NO_INEXACT_MATH
        use(Math.asin(x)); // NO_INEXACT_MATH
        use(Math.acos(x)); // NO_INEXACT_MATH
        use(Math.atan(x)); // NO_INEXACT_MATH
        use(Math.atan2(x, 1)); // NO_INEXACT_MATH
        use(Math.sinh(x)); // NO_INEXACT_MATH
        use(Math.cosh(x)); // NO_INEXACT_MATH
        use(Math.tanh(x)); // NO_INEXACT_MATH
        use(Math.exp(x)); // NO_INEXACT_MATH
        use(Math.expm1(x)); // NO_INEXACT_MATH
        use(Math.log(x)); // NO_INEXACT_MATH
        use(Math.log10(x)); // NO_INEXACT_MATH
        use(Math.log1p(x)); // NO_INEXACT_MATH
        use(Math.pow(x, 2)); // NO_INEXACT_MATH
        use(Math.cbrt(x)); // NO_INEXACT_MATH
        use(Math.hypot(x, 1)); // NO_INEXACT_MATH
        use((DoubleUnaryOperator) Math::sin); // NO_INEXACT_MATH
        use(Math.sqrt(x), Math.abs(x), Math.floor(x), Math.round(x), Math.min(x, 1), Math.fma(x, x, x));
        use(Math.toRadians(x), Math.signum(x), Math.getExponent(x), Math.IEEEremainder(x, 2), Math.rint(x));
        use(StrictMath.sin(x), StrictMath.pow(x, 2), (DoubleUnaryOperator) StrictMath::log);
    }

    static void localHashMap() {
        Map<String, Integer> stock = new HashMap<>();
        for (String name : stock.keySet()) { // NO_HASH_ORDER
            use(name);
        }
        stock.forEach(Suspects::use); // NO_HASH_ORDER
        use((Supplier<?>) stock::values); // NO_HASH_ORDER
        use(new LinkedHashMap<>(stock)); // NO_HASH_ORDER
        use(new TreeMap<>(stock).keySet());
        use(stock.keySet().stream().sorted().toList());
    }

    static void localHashSet() {
        Set<String> names = new HashSet<>();
        for (String name : names) { // NO_HASH_ORDER
            use(name);
        }
        use(new ArrayList<>(names)); // NO_HASH_ORDER
        use(List.copyOf(names)); // NO_HASH_ORDER
        use(new TreeSet<>(names));
        visit(names);
    }

    static void visit(Collection<String> names) {
        names.forEach(Suspects::use); // NO_HASH_ORDER
    }

    static void factories(List<String> all) {
        use(Set.of(1, 2).iterator()); // NO_HASH_ORDER
        use(Set.copyOf(all).stream()); // NO_HASH_ORDER
        use(Map.of(1, 2, 3, 4).entrySet()); // NO_HASH_ORDER
        use(new IdentityHashMap<>().values()); // NO_HASH_ORDER
    }

    static void collectedSet(List<String> all) {
        all.stream().collect(Collectors.toSet()).forEach(Suspects::use); // NO_HASH_ORDER
    }

    static Map<Integer, List<String>> grouped(List<String> all) {
        return all.stream().collect(Collectors.groupingBy(String::length));
    }

    static void groupedElsewhere(List<String> all) {
        grouped(all).forEach(Suspects::use); // NO_HASH_ORDER
    }

    static void groupedInOrder(List<String> all) {
        Map<Integer, List<String>> groups =
                all.stream().collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.toList()));
        groups.forEach(Suspects::use);
    }

    static void orderedCollections() {
        Map<String, Integer> stock = new LinkedHashMap<>();
        Set<String> names = new LinkedHashSet<>();
        stock.forEach(Suspects::use);
        names.forEach(Suspects::use);
        use(new EnumMap<>(Colour.class).values());
    }

    static void onlyLookedUp(List<String> all, Tagged component) {
        Map<String, Integer> counts = new HashMap<>();
        Set<String> seen = new HashSet<>();
        for (String name : all) {
            use(seen.add(name), counts.merge(name, 1, Integer::sum), counts.get(name));
        }
        component.tags().forEach(seen::remove);
        for (Map.Entry<String, Integer> entry : component.stock().entrySet()) {
            use(counts.containsKey(entry.getKey()));
        }
    }

    static final class Tables {
        static final Map<String, Integer> PRICES = Map.of("coal", 1, "ore", 2);
        static final Map<String, Integer> ORDERED = new TreeMap<>();
        static final Map<String, Integer> FILLED_ONCE = new HashMap<>();
        static final List<String> GOODS = List.of("coal", "ore");
        static final List<String> NAMES = new ArrayList<>();

        static {
            FILLED_ONCE.put("coal", 1);
        }

        private Tables() {}

        static void read(List<String> out) {
            use(PRICES.keySet()); // NO_HASH_ORDER
            use(PRICES.get("ore"), FILLED_ONCE.get("coal"));
            use(ORDERED.keySet());
            out.add(NAMES.get(0));
            out.addAll(GOODS);
        }
    }

    static void identityHashes(Object any, Colour colour, Plain plain, Wrapped wrapped, int[] numbers) {
        use(System.identityHashCode(any)); // NO_IDENTITY_HASHES
        use(any.hashCode()); // NO_IDENTITY_HASHES
        use(colour.hashCode()); // NO_IDENTITY_HASHES
        use((ToIntFunction<Colour>) Colour::hashCode); // NO_IDENTITY_HASHES
        use(wrapped.hashCode()); // NO_IDENTITY_HASHES
        use(Objects.hash(1, Colour.RED)); // NO_IDENTITY_HASHES
        use(wrapped.inside().coats().hashCode()); // NO_IDENTITY_HASHES
        use(Objects.hash(1, Colour.RED.name()));
        use(plain.hashCode(), plain.more().hashCode(), Objects.hash(plain.name(), 2), Arrays.hashCode(numbers));
        use(colour.name().hashCode(), colour.ordinal(), Long.hashCode(5));
    }

    static void parallelism(List<String> all) {
        use(all.parallelStream()); // NO_PARALLELISM
        use(IntStream.range(0, 9).parallel()); // NO_PARALLELISM
        use((Supplier<?>) all::parallelStream); // NO_PARALLELISM
        use(CompletableFuture.supplyAsync(all::size)); // NO_PARALLELISM
        new Thread(all::clear).start(); // NO_PARALLELISM
        use(all.stream().sorted());
    }

    static final class Statics {
        static final Map<String, Integer> CACHE = new LinkedHashMap<>();
        static final List<String> LOG = new ArrayList<>();
        static final Consumer<String> NOTE = line -> LOG.add(line); // NO_MUTABLE_STATICS

        private Statics() {}

        static void change(String name) {
            use(CACHE.computeIfAbsent(name, String::length)); // NO_MUTABLE_STATICS
            CACHE.put(name, CACHE.get(name) + 1); // NO_MUTABLE_STATICS
            use((Consumer<String>) LOG::add); // NO_MUTABLE_STATICS
            use(CACHE.get(name));
        }
    }

    /** Fields have no lines, so these are checked by name. */
    static final class Fields {
        static final int CONSTANT = 3;
        static final AtomicInteger NEXT = new AtomicInteger();
        static final Random DICE = new Random(1);
        static int counter;

        private Fields() {}
    }

    static final class Borrower {
        private Borrower() {}

        static int next(Colour colour) {
            return switch (colour) {
                case RED -> Fields.counter++;
                case GREEN -> 0;
            };
        }
    }
}
