<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>cbench</groupId>
    <artifactId>cbench-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>cbench-gatling</artifactId>
  <description>Gatling as the generator of a run</description>

  <properties>
    <lib.phase>package</lib.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>cbench</groupId>
      <artifactId>cbench-harness</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <!-- Gatling brings its own logger. -->
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-nop</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.gatling</groupId>
      <artifactId>gatling-app</artifactId>
      <version>3.15.1</version>
    </dependency>
  </dependencies>
</project>
