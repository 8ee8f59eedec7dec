#pragma once

#include <QByteArray>

namespace skein::test {

/// Records as another program would write them. Ids are numbers, and times are seconds of one minute.
inline QByteArray foreignId(int id)
{
    return "00000000-0000-4000-8000-" + QByteArray::number(id).rightJustified(12, '0');
}

inline QByteArray lineStart(int id, int second)
{
    return R"({"id":")" + foreignId(id) + R"(","updated_at":"2026-01-01T00:00:)" + QByteArray::number(second) +
           R"(Z",)";
}

inline QByteArray nodeLine(int id, int second, const QByteArray& name, const QByteArray& moreFields = {})
{
    return lineStart(id, second) + moreFields + R"("props":{"name":")" + name + "\"}}\n";
}

inline QByteArray edgeLine(int id, int second, int from, int to)
{
    return lineStart(id, second) + R"("type":"KNOWS","from":")" + foreignId(from) + R"(","to":")" + foreignId(to) +
           "\"}\n";
}

inline QByteArray tombstoneLine(int id, int second, const QByteArray& kind)
{
    return lineStart(id, second) + R"("kind":")" + kind + "\"}\n";
}

} // namespace skein::test
