#pragma once

#include <QStringList>
#include <QTranslator>
#include <QWidget>

namespace skein::test {

/// While it lives, each of Skein's translatable strings starts with an invisible mark.
class MarkingTranslator : public QTranslator {
public:
    MarkingTranslator();
    bool isEmpty() const override { return false; }
    QString translate(const char* context, const char* source, const char*, int) const override;
};

/// What is in sight and clipped, nameless to a screen reader, or not marked by a MarkingTranslator.
QStringList blemishesIn(QWidget& window);

} // namespace skein::test
