package io.nightjar.runtime.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.function.Sample;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValuesTest {
  private final Random random = new Random(2);

  private static Object parse(DataType type, String text) {
    byte[] padded = ("9" + text + "9").getBytes(UTF_8);
    VectorBuilder builder = VectorBuilder.create(type, 1);
    return new TextParsers(ZoneOffset.UTC).append(type, padded, 1, padded.length - 1, builder)
        ? builder.build().get(0)
        : null;
  }

  @Test
  void printedValuesAreReadBack() {
    for (DataType type : Sample.TYPES.stream().filter(type -> !type.isNested()).toList()) {
      for (int trial = 0; trial < 1000; trial++) {
        Object value = Sample.value(type, random);
        assertThat(parse(type, TextFormatters.format(type, value, ZoneOffset.UTC)))
            .as("%s", type)
            .isEqualTo(value);
      }
    }
    for (long extreme : new long[] {Long.MIN_VALUE, Long.MAX_VALUE}) {
      for (DataType type : List.of(DataType.TIMESTAMP, DataType.DAY_TIME_INTERVAL)) {
        assertThat(parse(type, TextFormatters.format(type, extreme, ZoneOffset.UTC)))
            .isEqualTo(extreme);
      }
    }
  }

  @Test
  void doublesAreReadAsTheJdkReadsThem() {
    for (int trial = 0; trial < 20_000; trial++) {
      String text =
          Sample.decimal(DataType.decimal(20, random.nextInt(20)), random).toPlainString();
      assertThat(parse(DataType.DOUBLE, text)).as(text).isEqualTo(Double.parseDouble(text));
    }
  }

  @Test
  void malformedTextIsRefused() {
    for (String text :
        List.of(
            "",
            " ",
            "-",
            "1.0",
            "1 2",
            "9223372036854775808",
            "-9223372036854775809",
            "92233720368547758080")) {
      assertThat(parse(DataType.BIGINT, text)).as(text).isNull();
    }
    for (String text :
        List.of(
            "20-01-01",
            "2021-02-29",
            "2020-13",
            "2020-01-",
            "2020-01-01x",
            "2020 10:00",
            "20200101")) {
      assertThat(parse(DataType.DATE, text)).as(text).isNull();
      assertThat(parse(DataType.TIMESTAMP, text)).as(text).isNull();
    }
    for (String text : List.of(".", "1..2", "1e", "999.995", "1e999999999")) {
      assertThat(parse(DataType.decimal(5, 2), text)).as(text).isNull();
    }
  }

  @Test
  void theCalendarIsTheJdks() {
    for (int trial = 0; trial < 20_000; trial++) {
      long days = trial < 18_000 ? random.nextInt(-30_000, 50_000) : random.nextInt();
      LocalDate date = LocalDate.ofEpochDay(days);
      int months = random.nextInt(-30, 30);
      assertThat(TextFormatters.format(DataType.DATE, days, ZoneOffset.UTC))
          .isEqualTo(date.toString());
      assertThat(Dates.weekday(days) + 1).isEqualTo(date.getDayOfWeek().getValue());
      assertThat(Dates.plusMonths(days, months)).isEqualTo(date.plusMonths(months).toEpochDay());
    }
  }

  @Test
  void wideIntegersComputeAsBigIntegersDo() {
    for (int trial = 0; trial < 20_000; trial++) {
      BigInteger left = Sample.decimal(DataType.decimal(38, 0), random).toBigInteger();
      BigInteger right = Sample.decimal(DataType.decimal(38, 0), random).toBigInteger();
      Int128 wide = Int128.of(left);
      int precision = 1 + random.nextInt(38);
      assertThat(wide.plus(Int128.of(right).negate())).isEqualTo(Int128.of(left.subtract(right)));
      assertThat(wide.times(Int128.of(right))).isEqualTo(Int128.of(left.multiply(right)));
      assertThat(wide.compareTo(Int128.of(right))).isEqualTo(left.compareTo(right));
      assertThat(Decimals.fits(wide.high(), wide.low(), precision))
          .isEqualTo(new BigDecimal(left).precision() <= precision);
    }
  }

  @Test
  void patternsReadWhatTheyPrint() {
    ZoneId zone = ZoneId.of("Europe/Oslo");
    DateTimePatterns pattern = DateTimePatterns.of("dd MMM yyyy 'at' hh:mm:ss.SSSSSS a XXX");
    for (int trial = 0; trial < 500; trial++) {
      long micros = (Long) Sample.value(DataType.TIMESTAMP, random);
      assertThat(pattern.parse(pattern.format(micros, zone), ZoneOffset.UTC)).isEqualTo(micros);
    }
    for (String layout :
        List.of("yyyy-MM-dd'T'HH:mm:ss", "ddMMyyyy", "HH:mm", "yyyy/MM", "MMMM yyyy", "yy-dd-dd")) {
      // An optional section that is empty changes nothing but the code that runs.
      DateTimePatterns quick = DateTimePatterns.of(layout);
      DateTimePatterns general = DateTimePatterns.of(layout + "[]");
      for (int trial = 0; trial < 500; trial++) {
        long micros = random.nextLong(-(1L << 58), 1L << 58);
        String text = general.format(micros, zone);
        String damaged = text.replaceFirst("1", "3");
        assertThat(quick.format(micros, zone)).isEqualTo(text);
        assertThat(quick.parse(damaged, zone)).as(damaged).isEqualTo(general.parse(damaged, zone));
      }
    }
    assertThatThrownBy(() -> DateTimePatterns.of("YYYY-MM-dd"))
        .hasMessageContaining("the letter Y");
  }
}
