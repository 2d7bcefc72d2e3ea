<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.nightjar</groupId>
    <artifactId>nightjar</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>nightjar-it</artifactId>
  <description>SQL tests, cluster and fault tests, and benchmarks.</description>

  <dependencies>
    <dependency>
      <groupId>io.nightjar</groupId>
      <artifactId>nightjar-cli</artifactId>
    </dependency>
    <dependency>
      <groupId>io.trino.tpch</groupId>
      <artifactId>tpch</artifactId>
      <version>1.2</version>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <version>2.0.0.1</version>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Runs Spark's golden files, and no other test of this module. -->
    <profile>
      <id>golden</id>
      <properties>
        <golden.directory>${project.build.directory}/golden</golden.directory>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>unpack-golden-files</id>
                <phase>generate-test-resources</phase>
                <goals>
                  <goal>unpack</goal>
                </goals>
                <configuration>
                  <artifactItems>
                    <artifactItem>
                      <groupId>org.apache.spark</groupId>
                      <artifactId>spark-sql_2.13</artifactId>
                      <version>4.3.0</version>
                      <classifier>tests</classifier>
                    </artifactItem>
                  </artifactItems>
                  <includes>sql-tests/inputs/**,sql-tests/results/**,test-data/postgresql/**</includes>
                  <outputDirectory>${golden.directory}</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <includes>
                <include>**/SparkGoldenFiles.java</include>
              </includes>
              <systemPropertyVariables>
                <golden.directory>${golden.directory}</golden.directory>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
