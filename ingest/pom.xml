<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>tagjoin</groupId><artifactId>tagjoin</artifactId><version>0.3.0</version></parent>
  <artifactId>tagjoin-ingest</artifactId>
  <description>Files as people save them, into SequenceFiles.</description>

  <dependencies>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-core-plan</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-core-runtime</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-core-catalog</artifactId><version>${project.version}</version>
    </dependency>
    <!-- These read Iceberg's delete files, and its data files in ORC and Avro. -->
    <dependency>
      <groupId>org.apache.iceberg</groupId><artifactId>iceberg-data</artifactId><version>${iceberg.version}</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.iceberg</groupId><artifactId>iceberg-orc</artifactId><version>${iceberg.version}</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.iceberg</groupId><artifactId>iceberg-parquet</artifactId><version>${iceberg.version}</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.parquet</groupId><artifactId>parquet-avro</artifactId><version>${parquet.version}</version>
      <!-- Iceberg brings a newer one. -->
      <exclusions><exclusion><groupId>org.apache.avro</groupId><artifactId>avro</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>com.fasterxml</groupId><artifactId>aalto-xml</artifactId><version>1.4.0</version>
    </dependency>
    <!-- "nohive" has Hive's vectors and protobuf under ORC's own package, so they cannot clash with a cluster's. -->
    <dependency>
      <groupId>org.apache.orc</groupId><artifactId>orc-core</artifactId><version>2.3.1</version><classifier>nohive</classifier>
      <exclusions>
        <exclusion><groupId>org.apache.hadoop</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.orc</groupId><artifactId>orc-format</artifactId></exclusion>
        <!-- It needs native code for each platform, and neither Hive nor Spark writes it by default. -->
        <exclusion><groupId>com.aayushatharva.brotli4j</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.orc</groupId><artifactId>orc-format</artifactId><version>1.1.1</version><classifier>nohive</classifier>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-runtime</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId><artifactId>slf4j-reload4j</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>tests</id>
      <activation><property><name>!launcher</name></property></activation>
      <build>
        <plugins>
          <plugin><artifactId>maven-failsafe-plugin</artifactId></plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
