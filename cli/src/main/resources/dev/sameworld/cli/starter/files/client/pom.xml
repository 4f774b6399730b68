<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>game</groupId>
    <artifactId>{{name}}</artifactId>
    <version>1.0-SNAPSHOT</version>
  </parent>

  <artifactId>{{name}}-client</artifactId>

  <dependencies>
    <dependency>
      <groupId>game</groupId>
      <artifactId>{{name}}-shared</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.sameworld</groupId>
      <artifactId>sameworld-client</artifactId>
    </dependency>
  </dependencies>
</project>
