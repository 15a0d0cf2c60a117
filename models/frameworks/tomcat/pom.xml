<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>cbench</groupId>
    <artifactId>cbench-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../../pom.xml</relativePath>
  </parent>

  <artifactId>cbench-tomcat</artifactId>
  <description>The steps as a servlet on embedded Tomcat</description>

  <properties>
    <lib.phase>package</lib.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>cbench</groupId>
      <artifactId>cbench-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.tomcat.embed</groupId>
      <artifactId>tomcat-embed-core</artifactId>
      <version>11.0.29</version>
    </dependency>
  </dependencies>
</project>
