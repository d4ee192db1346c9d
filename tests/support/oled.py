"""A model of the SSD1306 and SH1106 controllers, from their datasheets: bytes on the bus → picture."""

import errno

import zxingcpp
from PIL import Image, ImageFilter, ImageOps

# How many bytes follow each command. The SH1106 lacks some, and takes what follows them for commands.
SHARED = {0x81: 1, 0xA8: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
ARGUMENTS = {"ssd1306": SHARED | {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}, "sh1106": SHARED | {0xAD: 1}}
CHIP_ID = {"ssd1306": 0x06, "sh1106": 0x08}


class Controller:
    """`frames` has each picture that was complete and lit; `picture()` is what one would see now."""

    def __init__(self, chip="ssd1306"):
        self.chip = chip
        self.columns = 132 if chip == "sh1106" else 128
        self.frames = []
        self.bytes_received = 0
        self.power_on()

    def power_on(self):
        self.ram = [bytearray(b"\xa5" * self.columns) for _ in range(8)]  # undefined after a reset
        self.is_on = self.is_inverted = self.flips_columns = self.flips_rows = False
        self.values = {0x20: [2], 0x21: [0, 127], 0x22: [0, 7], 0x81: [0x7F], 0xA8: [63], 0x8D: [0x10]}
        self.page = self.column = 0
        self.pending = []

    @property
    def contrast(self):
        return self.values[0x81][0]

    @property
    def status(self):
        return (0 if self.is_on else 0x40) | CHIP_ID[self.chip]

    @property
    def rows(self):
        return self.values[0xA8][0] + 1

    def i2c_write(self, transfer):
        """One write to the panel's address: a control byte, then commands or data."""
        if transfer:
            control, *rest = transfer
            assert control in (0x00, 0x40), f"unexpected control byte {control:#x}"
            (self.data if control else self.command)(rest)

    def command(self, stream):
        self.bytes_received += len(stream)
        for byte in stream:
            self.pending.append(byte)
            code, *arguments = self.pending
            if len(arguments) == ARGUMENTS[self.chip].get(code, 0):
                self.pending = []
                self._obey(code, arguments)

    def _obey(self, code, arguments):
        if arguments:
            self.values[code] = arguments
            if code == 0x21:
                self.column = arguments[0]
            elif code == 0x22:
                self.page = arguments[0]
        elif code <= 0x0F:
            self.column = self.column & 0xF0 | code
        elif code <= 0x1F:
            self.column = self.column & 0x0F | (code & 0x0F) << 4
        elif code in (0xA0, 0xA1):
            self.flips_columns = code == 0xA1
        elif code in (0xA6, 0xA7):
            self.is_inverted = code == 0xA7
        elif code in (0xAE, 0xAF):
            self.is_on = code == 0xAF
            self._keep_frame()
        elif 0xB0 <= code <= 0xB7:
            self.page = code & 7
        elif code in (0xC0, 0xC8):
            self.flips_rows = code == 0xC8

    def data(self, stream):
        self.bytes_received += len(stream)
        is_horizontal = self.values[0x20] == [0]
        for byte in stream:
            self.ram[self.page][self.column] = byte
            self.column += 1
            if is_horizontal and self.column > self.values[0x21][1]:
                self.column = self.values[0x21][0]
                self.page = self.page + 1 if self.page < self.values[0x22][1] else self.values[0x22][0]
            self.column %= self.columns
        if (self.page, self.column) == ((0, 0) if is_horizontal else (7, 130)):
            self._keep_frame()

    def _keep_frame(self):
        picture = self.picture()
        if picture.getbbox() and picture not in self.frames[-1:]:
            self.frames.append(picture)

    def picture(self):
        """As seen on the usual module, whose glass is mounted so that both flips put it upright."""
        has_supply = self.chip == "sh1106" or self.values[0x8D] == [0x14]
        if not (self.is_on and has_supply):
            return Image.new("1", (128, self.rows))
        picture = Image.new("1", (self.columns, self.rows))
        picture.putdata(
            [
                255 * ((byte >> y % 8 & 1) ^ self.is_inverted)
                for y in range(self.rows)
                for byte in self.ram[y // 8]
            ]
        )
        picture = picture if self.flips_columns else ImageOps.mirror(picture)
        picture = picture if self.flips_rows else ImageOps.flip(picture)
        unwired = (self.columns - 128) // 2
        return picture.crop((unwired, 0, unwired + 128, self.rows))


class I2cWires:
    """Stands in for smbus2.SMBus. `panels` maps addresses to what is plugged in."""

    def __init__(self, panels, answers_reads=True):
        self.panels = panels
        self.answers_reads = answers_reads
        self.ports = set()
        self.handles = 0

    def __call__(self, port):
        self.ports.add(port)
        self.handles += 1
        return self

    def close(self):
        self.handles -= 1

    def _panel(self, address):
        if address not in self.panels:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        return self.panels[address]

    def write_i2c_block_data(self, address, control, data):
        self._panel(address).i2c_write([control, *data])

    def i2c_rdwr(self, message):
        self._panel(message.addr).i2c_write(bytes(message))

    def read_byte_data(self, address, control):
        return self._panel(address if self.answers_reads else None).status


def photograph(picture, blur=0.0, tilt=0, lean=0.0):
    """The panel in its black bezel as a camera might see it. `blur` is in the panel's pixels."""
    scale = 6
    photo = picture.convert("L").resize(
        (picture.width * scale, picture.height * scale), Image.Resampling.NEAREST
    )
    photo = ImageOps.expand(photo, 20 * scale).filter(ImageFilter.GaussianBlur(blur * scale))
    slant = (1, 0, 0, 0, 1, 0, -lean / photo.width, 0)
    photo = photo.transform(photo.size, Image.Transform.PERSPECTIVE, slant, Image.Resampling.BILINEAR)
    return photo.rotate(tilt, Image.Resampling.BILINEAR, expand=True)


def read_qr(picture, **camera):
    """The text of the picture's QR code, or None. Only dark modules on a lit ground count."""
    found = zxingcpp.read_barcodes(
        photograph(picture, **camera), formats=zxingcpp.BarcodeFormat.QRCode, try_invert=False
    )
    return found[0].text if found else None
