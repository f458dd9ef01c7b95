<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>tagjoin</groupId>
  <artifactId>tagjoin</artifactId>
  <version>0.3.0</version>
  <packaging>pom</packaging>
  <description>The join that accounts for every row.</description>

  <modules>
    <module>core</module>
    <module>ingest</module>
    <module>join-job</module>
    <module>validate</module>
    <module>report</module>
    <module>pipeline</module>
    <module>api</module>
    <module>oozie-action</module>
    <module>oozie</module>
    <module>cli</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <fastexcel.version>0.20.2</fastexcel.version>
    <hadoop.version>3.5.0</hadoop.version>
    <iceberg.version>1.12.0</iceberg.version>
    <oozie.version>5.2.1</oozie.version>
    <parquet.version>1.18.2</parquet.version>
    <spark.version>4.3.0</spark.version>
    <slf4j.version>1.7.36</slf4j.version>
    <!-- What a module may depend on besides core, of ours and of Oozie's. A module that needs more says so. -->
    <may.depend.on>nothing</may.depend.on>
    <!-- Short tests finish sooner without the optimising compiler, and without verifying the libraries' classes. A run collects
         garbage before each job once the heap is large, which beside a test cluster would take most of the time. -->
    <test.jvm>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:+DisableExplicitGC -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote</test.jvm>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-api</artifactId><version>${hadoop.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-runtime</artifactId><version>${hadoop.version}</version>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>${slf4j.version}</version>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId><artifactId>slf4j-reload4j</artifactId><version>${slf4j.version}</version>
      </dependency>
      <dependency>
        <groupId>ch.qos.reload4j</groupId><artifactId>reload4j</artifactId><version>1.2.27</version>
      </dependency>
      <!-- Before 2.21, all threads skip into one buffer, from which gzip and zip then take their checksums. -->
      <dependency>
        <groupId>commons-io</groupId><artifactId>commons-io</artifactId><version>2.22.0</version>
      </dependency>
      <dependency>
        <groupId>org.apache.commons</groupId><artifactId>commons-csv</artifactId><version>1.14.1</version>
      </dependency>
      <dependency>
        <groupId>org.apache.commons</groupId><artifactId>commons-lang3</artifactId><version>3.20.0</version>
      </dependency>
      <dependency>
        <groupId>org.apache.commons</groupId><artifactId>commons-compress</artifactId><version>1.28.0</version>
      </dependency>
      <dependency>
        <groupId>org.duckdb</groupId><artifactId>duckdb_jdbc</artifactId><version>2.0.0.1</version>
      </dependency>
      <dependency>
        <groupId>com.google.code.gson</groupId><artifactId>gson</artifactId><version>2.15.0</version>
      </dependency>
      <!-- The version that Iceberg was built with. -->
      <dependency>
        <groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-core</artifactId><version>2.22.2</version>
      </dependency>
      <dependency>
        <groupId>com.github.luben</groupId><artifactId>zstd-jni</artifactId><version>1.5.7-28</version>
      </dependency>
      <dependency>
        <groupId>org.xerial</groupId><artifactId>sqlite-jdbc</artifactId><version>3.54.1.0</version>
      </dependency>
      <dependency>
        <groupId>org.xerial.snappy</groupId><artifactId>snappy-java</artifactId><version>1.1.10.12</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin><artifactId>maven-assembly-plugin</artifactId><version>3.8.0</version></plugin>
        <plugin><artifactId>maven-clean-plugin</artifactId><version>3.4.1</version></plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version>
          <!-- Otherwise each new shape of "a" + b makes classes when it first runs, which slows the start. -->
          <configuration><compilerArgs><arg>-XDstringConcat=inline</arg></compilerArgs></configuration>
        </plugin>
        <plugin><artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version></plugin>
        <plugin><artifactId>maven-jar-plugin</artifactId><version>3.5.1</version></plugin>
        <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
        <plugin><artifactId>maven-shade-plugin</artifactId><version>3.6.2</version></plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId><version>3.5.3</version>
          <configuration>
            <argLine>-Xmx1g ${test.jvm}</argLine>
            <forkCount>2</forkCount>
            <redirectTestOutputToFile>true</redirectTestOutputToFile>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId><version>3.5.3</version>
          <executions><execution><goals><goal>integration-test</goal><goal>verify</goal></goals></execution></executions>
          <configuration>
            <!-- The web servers of Hadoop 3.3's test cluster reach into java.lang. -->
            <argLine>-Xmx3g ${test.jvm} --add-opens=java.base/java.lang=ALL-UNNAMED</argLine>
            <forkCount>2</forkCount>
            <redirectTestOutputToFile>true</redirectTestOutputToFile>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId><version>3.6.3</version>
        <executions>
          <execution>
            <id>arrows-between-modules</id>
            <goals><goal>enforce</goal></goals>
            <configuration>
              <rules>
                <requireJavaVersion><version>[17,)</version></requireJavaVersion>
                <bannedDependencies>
                  <excludes><exclude>tagjoin</exclude><exclude>org.apache.oozie</exclude></excludes>
                  <includes><include>tagjoin:tagjoin-core-*</include><include>${may.depend.on}</include></includes>
                  <message>docs/architecture.md says which module may depend on which.</message>
                </bannedDependencies>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The launcher builds with -Dlauncher, so that a first run downloads nothing that only tests need. -->
    <profile>
      <id>tests</id>
      <activation><property><name>!launcher</name></property></activation>
      <modules>
        <module>system-tests</module>
      </modules>
      <dependencies>
        <dependency>
          <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.13.4</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.assertj</groupId><artifactId>assertj-core</artifactId><version>3.27.7</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>

    <!-- Hive, Spark, an S3 server and a REST catalog, and with them the system tests that take long. -->
    <profile>
      <id>engines</id>
      <modules>
        <module>engines</module>
      </modules>
    </profile>

    <profile>
      <id>bench</id>
      <modules>
        <module>bench</module>
      </modules>
    </profile>

    <profile>
      <id>lint</id>
      <properties>
        <error.prone>-Xplugin:ErrorProne</error.prone>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId><artifactId>spotless-maven-plugin</artifactId><version>3.11.0</version>
            <configuration>
              <java><googleJavaFormat><version>1.28.0</version><reflowLongStrings>true</reflowLongStrings></googleJavaFormat><removeUnusedImports/></java>
            </configuration>
            <executions><execution><phase>validate</phase><goals><goal>check</goal></goals></execution></executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <showWarnings>true</showWarnings>
              <failOnWarning>true</failOnWarning>
              <compilerArgs>
                <arg>-XDstringConcat=inline</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>${error.prone} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=tagjoin</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path><groupId>com.google.errorprone</groupId><artifactId>error_prone_core</artifactId><version>2.42.0</version></path>
                <path><groupId>com.uber.nullaway</groupId><artifactId>nullaway</artifactId><version>0.14.4</version></path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${error.prone} -Xep:NullAway:OFF -XepOpt:NullAway:AnnotatedPackages=tagjoin</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
