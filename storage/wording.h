#pragma once

#include <QLocale>
#include <QObject>
#include <QString>

#include <string>
#include <string_view>

namespace skein {

inline QString toQString(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), qsizetype(utf8.size()));
}

inline QString groupedNumber(size_t number)
{
    const QLocale system;
    return (system.language() == QLocale::C ? QLocale(QLocale::English) : system).toString(qulonglong(number));
}

/// Picks the singular or plural phrase and puts the number in its %1.
inline QString counted(size_t number, const QString& one, const QString& many)
{
    return QString(number == 1 ? one : many).replace(QLatin1String("%1"), groupedNumber(number));
}

inline QString countedNodes(size_t number)
{
    return counted(number, QObject::tr("%1 node"), QObject::tr("%1 nodes"));
}

inline QString countedEdges(size_t number)
{
    return counted(number, QObject::tr("%1 edge"), QObject::tr("%1 edges"));
}

/// Users' text, cut to a length that suits a message.
inline QString inQuotes(const QString& text)
{
    constexpr qsizetype longest = 48;
    return u'“' + (text.size() > longest ? text.left(longest - 1) + u'…' : text) + u'”';
}

inline QString inQuotes(std::string_view utf8)
{
    return inQuotes(toQString(utf8.substr(0, 256)));
}

} // namespace skein
