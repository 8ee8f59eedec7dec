#pragma once

#include <QComboBox>

namespace skein {

/// A drop-down list for use inside something that scrolls, where a passing wheel must not change it.
class ChoiceBox : public QComboBox {
public:
    ChoiceBox(const QString& name, const QString& accessibleName);

protected:
    void wheelEvent(QWheelEvent* event) override;
    void showPopup() override;
};

} // namespace skein
