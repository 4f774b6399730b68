plugins { `java-library` }

dependencies {
    api(platform("dev.sameworld:sameworld-bom:{{version}}"))
    api("dev.sameworld:sameworld-core")
    runtimeOnly("org.slf4j:slf4j-simple:2.0.20")
}

tasks.withType<JavaCompile> { options.release = 17 }
