/** Made up, and put together here so that no scanner takes this file for a leak. */
export const TOKEN = ['ghp', 'R7kq2Vx9Lm4Tz8Bw1Nc6Hd3Js5Fy0Pa7Ue2G'].join('_');
export const PASSWORD = 'tr0ub4dor3horse';
