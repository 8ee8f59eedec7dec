#pragma once

#include <QByteArray>
#include <random>

namespace skein::fuzz {

/// Seeded damage to bytes. Most changes to text keep its syntax, so that they reach the code behind the tokeniser.
class Mutator {
public:
    explicit Mutator(unsigned seed) : m_chance(seed) {}

    size_t below(size_t limit) { return size_t(m_chance()) % limit; }
    /// `donor` is another input to take pieces from.
    void mutate(QByteArray& bytes, const QByteArray& donor);

private:
    struct Range {
        qsizetype start = 0;
        qsizetype size = 0;
    };

    qsizetype placeIn(const QByteArray& bytes) { return qsizetype(below(size_t(bytes.size()) + 1)); }
    Range wordIn(const QByteArray& bytes);
    /// A string, a bracketed value, a tag or a line.
    Range phraseIn(const QByteArray& bytes);
    void mutateText(QByteArray& bytes, const QByteArray& donor);
    void overwrite(QByteArray& bytes, const QByteArray& donor);

    std::mt19937 m_chance;
};

} // namespace skein::fuzz
