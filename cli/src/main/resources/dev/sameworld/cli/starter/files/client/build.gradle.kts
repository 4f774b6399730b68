plugins { application }

dependencies {
    implementation(project(":shared"))
    implementation("dev.sameworld:sameworld-client")
}

application { mainClass = "game.client.Main" }

tasks.withType<JavaCompile> { options.release = 17 }
