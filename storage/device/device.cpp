#include "storage/device/device.h"

#include "storage/graph/uuid.h"
#include "storage/wording.h"

#include <QStandardPaths>
#include <QSysInfo>

namespace skein {

Device Device::current()
{
    Device device;
    // Not AppLocalDataLocation, which would differ between the window and the command line.
    device.appDataRoot = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/skein";
    device.machineId = toQString(toHex(hashBytes(QSysInfo::machineUniqueId().toStdString())));
    return device;
}

} // namespace skein
