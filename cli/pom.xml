<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.nightjar</groupId>
    <artifactId>nightjar</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>nightjar-cli</artifactId>
  <description>The commands that users run.</description>

  <dependencies>
    <dependency>
      <groupId>io.nightjar</groupId>
      <artifactId>nightjar-scheduler</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-reload4j</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <!-- The launchers take the jars that target/libraries names from target/lib. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <configuration>
              <!-- Annotations, the parts of Calcite and ZooKeeper that never load, and Janino. -->
              <excludeArtifactIds>
                aggdesigner-algorithm,audience-annotations,checker-qual,commons-dbcp2,commons-pool2,
                error_prone_annotations,j2objc-annotations,jackson-dataformat-yaml,
                jakarta.transaction-api,javax.annotation-api,jsr305,listenablefuture,snakeyaml,
                commons-compiler,janino
              </excludeArtifactIds>
            </configuration>
          </execution>
          <!-- Janino's jars are signed, which every start would verify, so their classes join ours. -->
          <execution>
            <id>unsign-janino</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>unpack-dependencies</goal>
            </goals>
            <configuration>
              <includeGroupIds>org.codehaus.janino</includeGroupIds>
              <excludes>META-INF/**</excludes>
              <outputDirectory>${project.build.outputDirectory}</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
