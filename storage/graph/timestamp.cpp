#include "storage/graph/timestamp.h"

#include <charconv>
#include <chrono>

namespace skein {
namespace {

constexpr Micros microsPerDay = 86'400 * microsPerSecond;

class TimeText {
public:
    explicit TimeText(std::string_view text) : m_text(text) {}

    bool atEnd() const { return m_text.empty(); }
    bool atDigit() const { return !atEnd() && m_text[0] >= '0' && m_text[0] <= '9'; }
    bool isSound() const { return m_sound; }
    bool skip(char c)
    {
        if (!m_text.starts_with(c))
            return false;
        m_text.remove_prefix(1);
        return true;
    }
    int digits(int count, int most)
    {
        int number = 0;
        for (int i = 0; i < count; ++i) {
            if (!atDigit()) {
                m_sound = false;
                return 0;
            }
            number = number * 10 + (m_text[0] - '0');
            m_text.remove_prefix(1);
        }
        m_sound &= number <= most;
        return number;
    }
    /// Hours, then minutes, seconds and a fraction as far as they are given.
    Micros clock()
    {
        Micros time = Micros(digits(2, 23)) * 3600;
        for (const Micros unit : {60, 1}) {
            if (skip(':') || atDigit())
                time += digits(2, 59) * unit;
        }
        time *= microsPerSecond;
        if (skip('.') || skip(',')) {
            Micros unit = microsPerSecond;
            do {
                unit /= 10;
                time += digits(1, 9) * unit;
            } while (atDigit());
        }
        return time;
    }

private:
    std::string_view m_text;
    bool m_sound = true;
};

std::optional<Micros> startOfDay(int year, int month, int day)
{
    const auto date = std::chrono::year(year) / month / day;
    if (year < 1 || !date.ok())
        return std::nullopt;
    return std::chrono::sys_days(date).time_since_epoch().count() * microsPerDay;
}

} // namespace

std::optional<Micros> parseTimestamp(std::string_view text)
{
    while (text.starts_with(' '))
        text.remove_prefix(1);
    while (text.ends_with(' '))
        text.remove_suffix(1);
    TimeText in(text);
    const int year = in.digits(4, 9999);
    const bool hyphens = in.skip('-');
    const int month = in.digits(2, 12);
    if (in.skip('-') != hyphens)
        return std::nullopt;
    auto time = startOfDay(year, month, in.digits(2, 31));
    if (time && (in.skip('T') || in.skip(' ') || in.skip('t'))) {
        *time += in.clock();
        if (in.skip('Z'))
            return in.isSound() && in.atEnd() ? time : std::nullopt;
        if (in.skip('+'))
            *time -= in.clock();
        else if (in.skip('-'))
            *time += in.clock();
        if (time < startOfDay(1, 1, 1) || *time - microsPerDay >= startOfDay(9999, 12, 31))
            return std::nullopt;
    }
    return in.isSound() && in.atEnd() ? time : std::nullopt;
}

std::optional<Micros> parsePartialDate(std::string_view text)
{
    TimeText in(text);
    const int year = in.digits(4, 9999);
    const int month = in.skip('-') ? in.digits(2, 12) : 1;
    const int day = in.skip('-') ? in.digits(2, 31) : 1;
    return in.isSound() && in.atEnd() ? startOfDay(year, month, day) : std::nullopt;
}

std::string formatTimestamp(Micros time)
{
    using namespace std::chrono;
    const sys_time<microseconds> moment{microseconds(time)};
    const year_month_day date(floor<days>(moment));
    const hh_mm_ss clock(moment - floor<days>(moment));
    std::string text = "0000-00-00T00:00:00.000000Z";
    const auto put = [&](size_t last, int64_t number) {
        for (; number > 0 && last < text.size(); number /= 10)
            text[last--] = char('0' + number % 10);
    };
    put(3, int(date.year()));
    put(6, unsigned(date.month()));
    put(9, unsigned(date.day()));
    put(12, clock.hours().count());
    put(15, clock.minutes().count());
    put(18, clock.seconds().count());
    put(25, clock.subseconds().count());
    return text;
}

std::optional<Micros> RecentTimestamp::operator()(std::string_view text)
{
    constexpr size_t fractionStart = 20;
    uint32_t fraction = 0;
    if (text.size() != fractionStart + 7 || text[fractionStart - 1] != '.' || text.back() != 'Z' ||
        std::from_chars(&text[fractionStart], &text.back(), fraction).ptr != &text.back())
        return parseTimestamp(text);
    if (text.substr(0, fractionStart) != m_second) {
        const auto time = parseTimestamp(text);
        if (!time)
            return time;
        m_second = text.substr(0, fractionStart);
        m_secondStart = *time - fraction;
    }
    return m_secondStart + fraction;
}

Micros systemTime()
{
    using namespace std::chrono;
    return duration_cast<microseconds>(system_clock::now().time_since_epoch()).count();
}

} // namespace skein
